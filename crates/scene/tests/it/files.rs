use burysu_scene::{Document, Editor, file};
use proptest::prelude::*;

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_document_is_saved_and_loaded_whole(commands in crate::commands()) {
        let mut editor = Editor::default();
        for command in commands {
            editor.apply(&[command], None).ok();
        }
        let file = file::write(editor.document());
        let loaded = file::read(&file)?;
        prop_assert_eq!(&loaded, &**editor.document());
        prop_assert_eq!(file::write(&loaded), file);
    }

    #[test]
    fn a_cut_file_is_refused(cut in any::<prop::sample::Index>()) {
        let file = file::write(&Document::default());
        let error = file::read(&file[..1 + cut.index(file.len() - 2)]).unwrap_err();
        prop_assert!(error.to_string().contains("truncated"), "{}", error);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let file = Document::default().to_json();
    for (good, bad, cause) in [
        (file.as_str(), " ", "empty"),
        (file.as_str(), "{}", "not a burysu document"),
        ("\"version\": 2", "\"version\": 3, \"novelty\": 1", "newer than version 2"),
        ("\"octaves\": 5", "\"octaves\": 99", "1 to 12"),
        ("\"octaves\": 5", "\"octaves\": NaN", "not valid JSON"),
        ("\"octaves\"", "\"octavs\"", "did you mean 'octaves'"),
        ("\"algorithm\": 1", "\"algorithm\": 2", "algorithm"),
        ("\"next_id\": 2", "\"next_id\": 1", "object ids"),
    ] {
        let error = file::read(file.replacen(good, bad, 1).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{bad}: {error}");
    }
}

#[test]
fn a_file_over_the_limit_is_not_given_out() {
    let document = Document::default();
    let file = file::write(&document);
    assert_eq!(file::write_checked(&document, file.len()).unwrap(), file);
    assert!(file::write_checked(&document, file.len() - 1).unwrap_err().to_string().contains("the limit is"));
}
