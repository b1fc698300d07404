use std::io::Write;

use burysu_scene::{Asset, Document, MOST_ARCHIVE_ENTRIES, file, write_zip};
use proptest::prelude::*;

type Files = Vec<(String, Vec<u8>)>;

/// It has imported land, a model and a layout, all in Base64.
fn document() -> Document {
    file::read(include_bytes!("../../../../frozen/1/everything.burysu")).unwrap()
}

/// What its zip unpacks to, with the JSON first.
fn files() -> Files {
    let (json, assets) = file::to_parts(&document());
    let assets = assets.iter().map(|asset| (format!("assets/{}", asset.id()), asset.bytes().to_vec()));
    [("document.json".to_owned(), json.into_bytes())].into_iter().chain(assets).collect()
}

fn renamed(rename: impl Fn(&str) -> String) -> Files {
    files().into_iter().map(|(name, bytes)| (rename(&name), bytes)).collect()
}

fn edited(edit: impl FnOnce(&mut Files)) -> Files {
    let mut files = files();
    edit(&mut files);
    files
}

/// Without compression, and with the names just as they are given.
fn stored(files: Files) -> Vec<u8> {
    let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let (mut entry, _) =
            zip.new_file(rawzip::path::EntryPath::verbatim(name.into_bytes())).start().unwrap();
        entry.write_all(&bytes).unwrap();
        entry.finish(rawzip::DataDescriptorOutput::new(crc32fast::hash(&bytes), bytes.len() as u64)).unwrap();
    }
    zip.finish().unwrap()
}

/// Its zip, with a field of the directory's first record overwritten.
fn with_field(offset: usize, value: &[u8]) -> Vec<u8> {
    let mut zip = file::write(&document());
    let directory = rawzip::ZipArchive::from_slice(&zip).unwrap().directory_offset() as usize;
    zip[directory + offset..][..value.len()].copy_from_slice(value);
    zip
}

#[test]
fn only_a_document_with_assets_is_a_zip_and_equal_ones_give_equal_bytes() {
    assert_eq!(file::write(&Document::default()), Document::default().to_json().into_bytes());

    let file = file::write(&document());
    let reopened = file::read(&file).unwrap();
    assert!(file.starts_with(b"PK") && file.len() < document().to_json().len() / 2);
    assert!(reopened == document() && file::write(&reopened) == file);
    assert!(file::read(reopened.to_json().as_bytes()).unwrap() == reopened);
    assert!(file::is_document(&file) && file::other_file_in(&file).is_none());
}

#[test]
fn a_scene_that_was_unpacked_and_zipped_again_opens_the_same() {
    let mut finder = renamed(|name| format!("Mý scene/{name}"));
    finder.extend(
        renamed(|name| format!("__MACOSX/Mý scene/._{name}")).into_iter().map(|(name, _)| (name, vec![0])),
    );
    finder.extend(["Mý scene/", "Mý scene/.DS_Store"].map(|name| (name.to_owned(), Vec::new())));
    finder.reverse();
    let as_text = |files: &Files| String::from_utf8(files[0].1.clone()).unwrap();
    let with_mark = edited(|files| files[0].1 = format!("\u{feff}{}\r\n", as_text(files)).into_bytes());
    let wide = edited(|files| {
        files[0].1 =
            format!("\u{feff}{}", as_text(files)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    });
    for (tool, zip) in [
        ("Finder", stored(finder)),
        ("PowerShell", stored(renamed(|name| format!("scene\\{}", name.replace('/', "\\"))))),
        ("upper case", write_zip(renamed(str::to_uppercase))),
        ("tar", stored(renamed(|name| format!("./{name}")))),
        ("Notepad", write_zip(with_mark)),
        ("Notepad's Unicode", write_zip(wide)),
    ] {
        assert!(file::read(&zip).expect(tool) == document(), "{tool}");
        assert_eq!(file::other_file_in(&zip), None, "{tool}");
    }

    let with_notes = write_zip(edited(|files| files.push(("notes.txt".to_owned(), vec![b'!']))));
    assert!(file::read(&with_notes).unwrap() == document());
    assert_eq!(file::other_file_in(&with_notes).as_deref(), Some("notes.txt"));
}

#[test]
fn a_bad_zip_is_refused_with_its_cause() {
    const FLAGS: usize = 8;
    const METHOD: usize = 10;
    const CRC: usize = 16;
    const SIZE: usize = 24;
    let crowd = (0..MOST_ARCHIVE_ENTRIES).map(|number| (number.to_string(), Vec::new()));
    let mut twice = renamed(|name| format!("a/{name}"));
    twice.extend(renamed(|name| format!("b/{name}")));
    let lost = format!("lacks {}, which #", files()[1].0);
    let in_latin_1 = edited(|files| {
        let name = files[0].1.windows(6).position(|text| text == b"A ball").unwrap();
        files[0].1[name] = 0xC5;
    });
    for (zip, cause) in [
        (with_field(FLAGS, &[1]), "encrypted"),
        (with_field(METHOD, &[14]), "LZMA"),
        (with_field(CRC, &[0; 4]), "document.json fails its checksum"),
        (with_field(SIZE, &(2_u32 << 30).to_le_bytes()), "the limit is 1024 MiB"),
        (with_field(SIZE, &100_u32.to_le_bytes()), "does not unpack to its stated 100 bytes"),
        (with_field(0, b"junk"), "damaged"),
        (stored(edited(|files| files.extend(crowd))), "more than 50000 files"),
        (write_zip([("N44W072.hgt", [0; 8])]), "no document.json"),
        (write_zip(Files::new()), "no document.json"),
        (write_zip([("document.json", "{}")]), "not a burysu document"),
        (write_zip(twice), "more than one document.json"),
        (write_zip(edited(|files| drop(files.remove(1)))), &lost),
        (write_zip(edited(|files| files[1].1.push(0))), "has been changed"),
        (write_zip(in_latin_1), "not UTF-8"),
    ] {
        let error = file::read(&zip).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_zip_that_would_unpack_to_over_the_limit_is_not_given_out() {
    let (json, mut assets) = file::to_parts(&document());
    assets.push(Asset::new(vec![0; 200_000]));
    let document = file::from_parts(json.as_bytes(), assets).unwrap();
    assert!(file::write(&document).len() < 100_000);
    assert!(file::write_checked(&document, 100_000).unwrap_err().to_string().contains("the limit is"));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_cut_zip_is_called_truncated(cut in any::<prop::sample::Index>()) {
        let file = &*FILE;
        let error = file::read(&file[..4 + cut.index(file.len() - 4)]).unwrap_err().to_string();
        prop_assert!(error.contains("truncated"), "{}", error);
    }

    #[test]
    fn a_changed_byte_never_gives_another_scene(at in any::<prop::sample::Index>(), bits in 1..=u8::MAX) {
        let mut file = FILE.clone();
        *at.get_mut(&mut file) ^= bits;
        prop_assert!(file::read(&file).map_or(true, |read| file::write(&read) == *FILE));
    }
}

static FILE: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| file::write(&document()));
