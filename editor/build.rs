//! Sizes the memory of the editor's WebAssembly.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        // A template's longest chain of operators needs more than the usual 1 MiB.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
        // A template that doubles a text then ends its worker, and not the tab.
        println!("cargo::rustc-link-arg=--max-memory={}", 1 << 30);
    }
}
