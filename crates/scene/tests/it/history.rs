use burysu_scene::{Body, Command, Document, Editor, Gesture, Group, ObjectId, ObjectKind, UNDO_DEPTH};
use proptest::prelude::*;
use serde_json::json;

fn seed(seed: usize) -> [Command; 1] {
    [Command::set(Group::Terrain, [("seed", json!(seed))])]
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn undo_and_redo_retrace_any_commands(commands in crate::commands()) {
        let mut editor = Editor::default();
        let mut states = vec![editor.document().clone()];
        for batch in commands.chunks(2) {
            if editor.apply(batch, None).is_err() {
                prop_assert_eq!(Some(editor.document()), states.last());
            }
            states.push(editor.document().clone());
        }
        states.dedup();
        for state in states.iter().rev().skip(1) {
            editor.undo()?;
            prop_assert_eq!(editor.document(), state);
        }
        prop_assert!(!editor.can_undo());
        for state in &states[1..] {
            editor.redo()?;
            prop_assert_eq!(editor.document(), state);
        }
    }
}

#[test]
fn history_is_256_steps_deep() {
    let mut editor = Editor::default();
    (2..400).for_each(|each| drop(editor.apply(&seed(each), None).unwrap()));
    assert_eq!(std::iter::from_fn(|| editor.undo().ok()).count(), 256);
    assert_eq!(editor.document().terrain().basis.seed as usize, 399 - UNDO_DEPTH);
}

#[test]
fn a_redo_after_a_change_of_view_makes_it_no_deeper() {
    let mut editor = Editor::default();
    (2..400).for_each(|each| drop(editor.apply(&seed(each), None).unwrap()));
    editor.undo().unwrap();
    editor.apply(&[Command::set(Group::Camera, [("heading", json!(77))])], None).unwrap();
    editor.redo().unwrap();
    (400..500).for_each(|each| drop(editor.apply(&seed(each), None).unwrap()));
    assert_eq!(std::iter::from_fn(|| editor.undo().ok()).count(), UNDO_DEPTH);
}

#[test]
fn a_drag_is_one_step() {
    let mut editor = Editor::default();
    for drag in [2..9, 10..20] {
        drag.for_each(|each| drop(editor.apply(&seed(each), Some(Gesture("seed".into()))).unwrap()));
        editor.end_gesture();
    }
    editor.undo().unwrap();
    assert_eq!(editor.document().terrain().basis.seed, 8);
    editor.undo().unwrap();
    assert_eq!(**editor.document(), Document::default());
}

#[test]
fn ids_are_never_given_out_twice() {
    let add = || Command::set(Group::Water, []);
    let created = Editor::default().apply(&[add(), Command::Remove { object: ObjectId(2) }, add()], None);
    assert_eq!(created, Ok(vec![ObjectId(2), ObjectId(3)]));
}

#[test]
fn every_default_is_within_its_own_range() {
    let mut editor = Editor::default();
    let bodies = ObjectKind::WORDS.iter().filter_map(|word| Body::plain(ObjectKind::from_word(word)?));
    let add =
        |body| Command::Add { name: "One".to_owned(), place: Default::default(), body, assets: Vec::new() };
    editor.apply(&Vec::from_iter(bodies.map(add)), None).unwrap();
    for &group in Group::ALL {
        let document = editor.document().clone();
        let object =
            document.objects().iter().find(|object| document.has(object, group)).map(|object| object.id);
        assert_eq!(
            editor.apply(&[Command::Set { group, object, values: group.defaults() }], None).err(),
            None
        );
    }
}
