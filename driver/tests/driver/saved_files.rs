//! Files as editors and other systems save them give the clean file's output.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use crate::folder::{Folder, refusal};

const HEADER: &str = "#pragma once\n// remark\n#define TWICE(x) \\\n  (2 * (x))\n";
const SOURCE: &str = "#include \"twice.h\"\n/* remark */\n__global__ void k(int *p) { // remark\n#ifdef __NVPTX__\n  \
    asm(\"add.s32 %0, \\\n%0, 1;\" : \"+r\"(*p));\n#endif\n  printf(R\"(%d\n)\", TWICE(__LINE__));\n}\n";
const TARGETS: [&str; 3] = ["-arch=sm_90", "-arch=gfx942", "-target spirv64"];

fn replaced(text: &str, from: &str, to: &[u8]) -> Vec<u8> {
    text.split(from).map(str::as_bytes).collect::<Vec<_>>().join(to)
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let folder = Folder::with(&[("k.cu", SOURCE), ("twice.h", HEADER)]);
    let outputs = || TARGETS.map(|target| folder.run(&format!("k.cu {target} -S -lineinfo -o -")));
    let clean = outputs();
    assert!(clean[0].contains("add.s32"));
    let variants: [fn(&str) -> Vec<u8>; 7] = [
        |text| replaced(text, "\n", b"\r\n"),
        |text| replaced(text, "\n", b"\r"),
        |text| replaced(text, "\\\n", b"\\ \t\n"),
        |text| replaced(text, "remark", b"gr\xF6\xDFe"),
        |text| replaced(text, "remark", b"\xC4\xE3\xBA\xC3"),
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.trim_end().into(),
    ];
    for (number, variant) in variants.into_iter().enumerate() {
        fs::write(folder.0.path().join("k.cu"), variant(SOURCE)).unwrap();
        fs::write(folder.0.path().join("twice.h"), variant(HEADER)).unwrap();
        assert_eq!(outputs(), clean, "variant {number}");
    }
}

#[test]
fn odd_paths_change_nothing() {
    let folder = Folder::with(&[("k.cu", SOURCE), ("twice.h", HEADER)]);
    let clean = folder.run("k.cu -o -");
    for name in [&b"two words"[..], "données 数据".as_bytes(), b"latin \xE9", b"-dash", b"@at", b"a,b=c 'd\" $e"] {
        let (name, root) = (OsStr::from_bytes(name), folder.0.path());
        let source = root.join(name).join(name).with_added_extension("cu");
        fs::create_dir_all(root.join(name).join(name)).unwrap();
        fs::write(&source, SOURCE).unwrap();
        fs::write(root.join(name).join(name).join("twice.h"), HEADER).unwrap();
        let mut command = folder.command("-MD");
        command.arg(&source).arg("-I").arg(root.join(name).join(name)).arg("-odir").arg(name);
        assert!(command.status().unwrap().success(), "{name:?}");
        assert_eq!(fs::read_to_string(source.with_extension("ptx")).unwrap(), clean);
    }
}

#[test]
fn odd_paths_stay_text_in_the_output() {
    let folder = Folder::with(&[("twice.h", HEADER)]);
    let name = OsStr::from_bytes(b"latin \xE9 \\ \"\t.cu");
    fs::write(folder.0.path().join(name), SOURCE).unwrap();
    for target in TARGETS {
        assert!(folder.command(&format!("{target} -S -lineinfo -o out")).arg(name).status().unwrap().success());
        assert!(folder.read("out").contains("latin "), "{target}");
    }
}

#[test]
fn what_is_no_text_gets_one_message() {
    let folder = Folder::with(&[("k.cu", SOURCE), ("twice.h", "\x7FELF\x02\x01\x01\0\0"), ("folder.cu/k", "")]);
    let utf16: Vec<u8> = format!("\u{FEFF}{SOURCE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.0.path().join("wide.cu"), utf16).unwrap();
    for (file, cause) in [("wide.cu", "UTF-16"), ("k.cu", "binary file"), ("folder.cu", "Is a directory")] {
        let messages = refusal(&mut folder.command(file));
        assert!(messages.contains(cause) && messages.matches("error: ").count() == 1, "{messages}");
    }
}
