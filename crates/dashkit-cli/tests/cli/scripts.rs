//! `script check` and `script fmt`.

use crate::desk::Desk;

#[test]
fn check_goes_through_every_file() {
    let desk = Desk::new().with("bad.tas", "5,W").with("good.tas", "5,R\nstray\n2");
    let output = desk.run("script check bad.tas good.tas");
    assert_eq!((output.status, output.stdout.as_str()), (2, "good.tas: ok, 7 frames\n"));
    assert!(
        output.stderr.contains("error: bad.tas:1: ")
            && output.stderr.contains("warning: good.tas:2: ")
    );
    assert_eq!(desk.json("script check good.tas")["scripts"][0]["warnings"][0]["line"], 2);
}

#[test]
fn fmt_rewrites_a_file_only_when_asked() {
    let desk = Desk::new().with("a.tas", "#go\n5rz");
    assert_eq!(desk.stdout("script fmt a.tas"), "#go\n   5,R,Z\n");
    assert_eq!(desk.run("script fmt --check a.tas").status, 1);
    assert_eq!(desk.read("a.tas"), "#go\n5rz");
    assert_eq!(desk.stdout("script fmt --write a.tas"), "a.tas\n");
    assert_eq!(desk.read("a.tas"), "#go\n   5,R,Z\n");
    assert_eq!(desk.stdout("script fmt --check a.tas"), "");
}

#[test]
fn fmt_loses_no_letter_of_a_comment_in_an_old_encoding() {
    let desk = Desk::new().with("a.tas", "5r").with("old.tas", b"5r\n#D\xe9part\n");
    desk.stdout("script check old.tas");
    desk.assert_refused("script fmt --write a.tas old.tas", "old.tas:2: ");
    assert_eq!(desk.read("a.tas"), "5r");
}
