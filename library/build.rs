//! `include_dir!` does not notice a new file by itself.

fn main() {
    for folder in ["pictures", "scenes", "backdrops", "skins"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
