//! What a built game keeps of a picture.

use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::gif::{GifDecoder, GifEncoder};
use image::{
    AnimationDecoder, DynamicImage, Frame, GenericImageView, ImageEncoder, ImageFormat, RgbImage,
    RgbaImage,
};
use regex::Regex;

use crate::{Desk, LEMONADE, png, repository};

const SECRET: &str = "SECRET";

/// Red on the left and blue on the right, twice as wide as it is high.
fn flag(width: u32) -> DynamicImage {
    RgbImage::from_fn(width, width / 2, |x, _| {
        if x < width / 2 { [255, 0, 0] } else { [0, 0, 255] }.into()
    })
    .into()
}

/// With an orientation, and a note after its one field.
fn exif(orientation: u8) -> Vec<u8> {
    let field = [0x12, 0x01, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0];
    [&b"II*\0\x08\0\0\0\x01\0"[..], &field, &[0; 4], SECRET.as_bytes()].concat()
}

fn photo(format: ImageFormat, width: u32, orientation: u8) -> Vec<u8> {
    fn write(mut encoder: impl ImageEncoder, image: &DynamicImage, orientation: u8) {
        encoder.set_exif_metadata(exif(orientation)).unwrap();
        encoder
            .write_image(image.as_bytes(), image.width(), image.height(), image.color().into())
            .unwrap();
    }
    let mut bytes = Vec::new();
    match format {
        ImageFormat::Jpeg => {
            write(image::codecs::jpeg::JpegEncoder::new(&mut bytes), &flag(width), orientation)
        }
        ImageFormat::Png => {
            write(image::codecs::png::PngEncoder::new(&mut bytes), &flag(width), orientation)
        }
        _ => write(
            image::codecs::webp::WebPEncoder::new_lossless(&mut bytes),
            &flag(width),
            orientation,
        ),
    }
    assert!(has_secret(&bytes));
    // Where phones put a second picture.
    [bytes, SECRET.into()].concat()
}

fn has_secret(bytes: &[u8]) -> bool {
    bytes.windows(SECRET.len()).any(|window| window == SECRET.as_bytes())
}

/// The picture in the stylesheet of a game that uses it by `keys`. No file of the game has the secret.
fn published(keys: &str, name: &str, bytes: &[u8]) -> Vec<u8> {
    let desk = Desk::with(&[
        ("a.toml", &format!("{LEMONADE}{keys}")),
        ("a.css", &format!("p {{ a: url({name}) }}")),
    ]);
    desk.write(name, bytes);
    desk.clicker("build --pwa").assert().success().stderr_eq("");
    let address = Regex::new(r"data:image/[a-z]+;base64,([A-Za-z0-9+/=]+)").unwrap();
    let pictures_in = |text: &str| -> Vec<_> {
        address
            .captures_iter(text)
            .map(|found| BASE64_STANDARD.decode(&found[1]).unwrap())
            .collect()
    };
    for (file, bytes) in desk.contents("dist/a") {
        let pictures = pictures_in(&String::from_utf8_lossy(&bytes));
        assert!(
            !has_secret(&bytes) && !pictures.iter().any(|it| has_secret(it)),
            "{name} in {file}"
        );
    }
    pictures_in(&desk.read("dist/a/style.css")).remove(0)
}

fn as_icon(name: &str, bytes: &[u8]) -> Vec<u8> {
    published(&format!("[click]\nicon = '{name}'"), name, bytes)
}

fn decoded(bytes: &[u8]) -> DynamicImage {
    image::load_from_memory(bytes).unwrap()
}

#[test]
fn metadata_goes_and_rotation_is_applied() {
    for (name, format) in
        [("a.jfif", ImageFormat::Jpeg), ("a.png", ImageFormat::Png), ("a.webp", ImageFormat::WebP)]
    {
        let upright = photo(format, 64, 1);
        assert!(decoded(&as_icon(name, &upright)) == decoded(&upright), "{name} has other pixels");

        let turned = decoded(&as_icon(name, &photo(format, 64, 6)));
        assert_eq!(turned.dimensions(), (32, 64));
        assert!(turned.get_pixel(16, 8)[0] > 200 && turned.get_pixel(16, 56)[2] > 200, "{name}");
    }
}

#[test]
fn a_picture_is_shrunk_to_the_size_at_which_it_is_shown() {
    let large = photo(ImageFormat::Jpeg, 2400, 1);
    assert_eq!(decoded(&as_icon("a.jpg", &large)).dimensions(), (256, 128));
    assert_eq!(
        decoded(&published("[look]\nbackdrop = 'a.jpg'", "a.jpg", &large)).dimensions(),
        (1920, 960)
    );
    assert_eq!(
        decoded(&published("[look]\ncss = 'a.css'", "a.jpg", &large)).dimensions(),
        (2400, 1200)
    );
    assert!(as_icon("a.png", &png(800)).len() < 200_000);
}

#[test]
fn clear_pixels_leave_no_fringe() {
    let image = RgbaImage::from_fn(512, 512, |x, _| if x < 255 { [255; 4] } else { [0; 4] }.into());
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    let edge = decoded(&as_icon("a.png", bytes.get_ref())).get_pixel(127, 9);
    assert!(edge[0] > 250 && (100..160).contains(&edge[3]), "{edge:?}");
}

#[test]
fn a_gif_goes_on_moving() {
    for (width, shown) in [(64, 64), (600, 256)] {
        let mut bytes = Vec::new();
        let frames = [flag(width), flag(width).fliph()].map(|image| Frame::new(image.into_rgba8()));
        GifEncoder::new_with_speed(&mut bytes, 30).encode_frames(frames).unwrap();
        let comment = [&[0x21, 0xfe, 6], SECRET.as_bytes(), &[0, 0x3b]].concat();
        bytes.splice(bytes.len() - 1.., comment);

        let gif = GifDecoder::new(Cursor::new(as_icon("a.gif", &bytes))).unwrap();
        let frames = gif.into_frames().collect_frames().unwrap();
        assert_eq!(
            Vec::from_iter(frames.iter().map(|frame| frame.buffer().width())),
            [shown, shown]
        );
        assert_ne!(frames[0].buffer(), frames[1].buffer());
    }
}

#[test]
fn an_avif_loses_its_exif_and_xmp() {
    let noted = std::fs::read(repository("tests/pictures/noted.avif")).unwrap();
    assert!(has_secret(&noted));
    assert_eq!(as_icon("a.avif", &noted).len(), noted.len());
}

#[test]
fn an_svg_loses_its_editors_notes_and_those_of_a_photo_in_it() {
    let photo = BASE64_STANDARD.encode(photo(ImageFormat::Jpeg, 600, 1));
    let svg = format!(
        "<!-- SECRET --><svg xmlns='http://www.w3.org/2000/svg' xmlns:e='urn:editor' e:file='SECRET'>\
         <metadata>SECRET</metadata><e:view>SECRET</e:view><image href='data:image/jpeg;base64,{photo}'/></svg>"
    );
    assert_eq!(decoded(&as_icon("a.svg", svg.as_bytes())).width(), 256);
}
