use burysu_scene::{Asset, Document, LeftOut, file, shared_copy};
use serde_json::{Value, json};

const MASK: u32 = 100;

/// Generated land with an image mask that the wild plants and a layer follow, and a picture on its rock.
fn with_pictures(edit: impl FnOnce(&mut Value)) -> Document {
    let asset = Asset::new(vec![1, 2, 3]);
    let picture = json!({ "name": "secret.png", "asset": asset.id() });
    let mut document = Document::default().to_value();
    let terrain = &mut document["objects"][0];
    terrain["masks"] =
        json!([{ "id": MASK, "name": "Mask", "kind": "image", "pictures": { "image": picture } }]);
    terrain["next_item"] = json!(MASK + 1);
    terrain["plants"]["mask"] = json!(MASK);
    terrain["material_layers"][0]["pictures"] = json!({ "colour": picture });
    edit(terrain);
    let layer = json!({ "id": 2, "name": "Rocks", "kind": "layer", "layer": { "mask": MASK } });
    document["objects"].as_array_mut().unwrap().push(layer);
    document["next_id"] = json!(3);
    file::from_parts(document.to_string().as_bytes(), vec![asset]).unwrap()
}

/// As it opens again.
fn shared(document: &Document) -> Document {
    let bytes = file::write_checked(&shared_copy(document), 1 << 20).unwrap();
    assert!(!String::from_utf8(bytes.clone()).unwrap().contains("secret"));
    file::read(&bytes).unwrap()
}

#[test]
fn land_that_only_wears_pictures_is_shared_without_them() {
    let document = with_pictures(|_| {});
    let copy = shared(&document);
    assert_eq!(copy.left_out().to_string(), "2 pictures");
    assert_eq!(copy.shape(), document.shape());
    assert_eq!(copy.objects()[1], document.objects()[1]);
}

#[test]
fn land_that_an_image_shapes_is_left_out_as_a_survey_is() {
    let copy = shared(&with_pictures(|terrain| terrain["stages"][1]["values"]["mask"] = json!(MASK)));
    assert_eq!(copy.left_out(), LeftOut { land: true, ..LeftOut::default() });
    assert_eq!((copy.terrain().basis.height, copy.objects().len()), (0.0, 2));

    // A stage that is bypassed shapes nothing.
    let copy = shared(&with_pictures(|terrain| {
        terrain["stages"][1]["values"]["mask"] = json!(MASK);
        terrain["stages"][1]["values"]["bypass"] = json!(true);
    }));
    assert_eq!(copy.left_out(), LeftOut { pictures: 2, ..LeftOut::default() });
}
