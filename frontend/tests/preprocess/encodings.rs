//! Files as editors and other systems save them.

use rcuda_frontend::literal;

use crate::run;

const CLEAN: &str =
    "// comment\n#define SUM(a) a + \\\n  1\nint x = SUM(2); /* comment */\nauto s = R\"(a\nb)\";\nend\n";

fn replaced(text: &str, from: &str, to: &[u8]) -> Vec<u8> {
    text.split(from).map(str::as_bytes).collect::<Vec<_>>().join(to)
}

#[test]
fn variants_give_the_clean_files_tokens_and_lines() {
    let clean = run(CLEAN);
    assert_eq!(clean.tokens.last(), Some(&("end".to_owned(), 7)));
    for variant in [
        replaced(CLEAN, "\n", b"\r\n"),
        replaced(CLEAN, "\n", b"\r"),
        replaced(CLEAN, "\\\n", b"\\ \t\r\n"),
        replaced(CLEAN, "comment", b"gr\xF6\xDFe \xC4\xE3\xBA\xC3"),
        format!("\u{FEFF}{CLEAN}").into(),
        format!("{CLEAN}\x1A").into(),
        CLEAN.trim_end().into(),
    ] {
        assert_eq!(run(&variant), clean, "{}", variant.escape_ascii());
    }
}

#[test]
fn literals_keep_bytes_that_are_not_utf8() {
    for (source, value) in [
        (&b"\"a\xE91\\n\""[..], &b"a\xE91\n"[..]),
        (b"\"\\\xE9\\\\\xE9\"", b"\xE9\\\xE9"),
        (b"R\"x(\xE9\\n\"\n)x\"", b"\xE9\\n\"\n"),
    ] {
        let units = literal::string(&run(source).spellings()).unwrap().units;
        assert_eq!(units, value.iter().map(|&byte| u32::from(byte)).collect::<Vec<_>>());
    }
}

#[test]
fn other_encodings_get_one_message() {
    let utf16: Vec<u8> = "\u{FEFF}int x;".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(run(&utf16).only_message().contains("is encoded as UTF-16"));
    assert!(run(&utf16[2..]).only_message().contains("binary file or UTF-16"));
    assert!(run(b"\x7FELF\x02\x01\x01\0\0").only_message().contains("binary file"));
    assert!(run(b"int gr\xF6\xDFe;").only_message().contains("not UTF-8"));
}

#[test]
fn a_long_line_is_shown_in_part() {
    let source = format!("{0} @ {0}", "é ".repeat(10_000));
    let place = run(source).reports.remove(0).place.unwrap();
    assert_eq!((place.column, &place.snippet[place.marked.clone()]), (30_002, "@"));
    assert!(place.snippet.len() < 300);
}
