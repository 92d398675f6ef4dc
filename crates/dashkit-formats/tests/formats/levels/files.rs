use std::io::Write;
use std::path::PathBuf;

use dashkit_formats::files::{Draft, Files, write_atomically};

#[test]
fn a_draft_replaces_its_file_only_when_committed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    write_atomically(&path, "old").unwrap();
    let mut abandoned = Draft::create(&path).unwrap();
    abandoned.write_all(&[0; 100_000]).unwrap();
    drop(abandoned);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    write_atomically(&path, "new").unwrap();
    assert_eq!(Files::disk().read_text(folder.path().join("OUT.txt"), 3).unwrap(), "new");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn memory_forgives_case_unless_that_is_ambiguous_and_lists_what_was_wanted() {
    let files = Files::memory().with("x/Ab", "1").with("x/aB", "2").with("dropped", "3");
    assert_eq!(files.read("x/y/../aB", 9).unwrap(), b"2");
    assert_eq!(files.read("any/Dropped", 9).unwrap(), b"3");
    assert!(files.read("x/ab", 9).is_err() && files.read("dropped", 0).is_err());
    assert_eq!(files.requested(), ["any/Dropped", "dropped", "x/aB", "x/ab"].map(PathBuf::from));
}

#[test]
fn a_last_byte_that_is_not_utf8_is_replaced_at_any_length() {
    for length in 0..100 {
        let files = Files::memory().with("a", [vec![b'#'; length], vec![0xe9]].concat());
        assert_eq!(files.read_text("a", 100).unwrap(), "#".repeat(length) + "\u{fffd}");
    }
}
