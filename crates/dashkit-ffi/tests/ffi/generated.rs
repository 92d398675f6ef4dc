//! The header and the C# declarations are what the source generates.

use std::fs;
use std::path::{Path, PathBuf};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn assert_current(file: &str, generated: &str) {
    let path = Path::new(CRATE).join(file);
    let generated = generated.replace("\r\n", "\n");
    if std::env::var_os("DASHKIT_UPDATE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().replace("\r\n", "\n") == generated,
        "{file} is out of date. Run: DASHKIT_UPDATE=1 cargo test -p dashkit-ffi generated"
    );
}

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file(Path::new(CRATE).join("cbindgen.toml")).unwrap();
    let source = Path::new(CRATE).join("src/lib.rs");
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(source)
        .generate()
        .unwrap()
        .write(&mut header);
    assert_current("include/dashkit.h", &String::from_utf8(header).unwrap());
}

#[test]
fn the_csharp_declarations_are_current() {
    let sources = fs::read_dir(Path::new(CRATE).join("src")).unwrap();
    let mut sources: Vec<PathBuf> = sources.map(|file| file.unwrap().path()).collect();
    sources.sort();
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("Native.g.cs");
    (sources.iter().fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file))
        .csharp_namespace("Dashkit")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("dashkit_ffi")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .csharp_use_function_pointer(false)
        .csharp_use_nint_types(false)
        .csharp_generate_const_filter(|name| name.starts_with("DK_"))
        .always_included_types(["DkKey", "DkShape", "DkObjectKind"])
        .generate_csharp_file(&output)
        .unwrap();
    assert_current("csharp/Native.g.cs", &fs::read_to_string(output).unwrap());
}
