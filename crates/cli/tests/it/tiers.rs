//! Each tier's limits, and a device that has only compatibility mode.

use crate::Folder;

const COMPAT: [(&str, &str); 1] = [("BURYSU_COMPAT", "1")];

#[test]
fn only_the_high_tier_draws_beyond_4096_pixels() {
    let folder = Folder::new();
    let (_, doctor, _) = folder.run("doctor", &[]);
    assert_eq!(doctor["tier"], "high");
    assert_eq!(doctor["limits"]["texture_side"], 8192);

    assert_eq!(
        folder
            .run("render small.burysu --size 8192x2 -o wide.png", &["plants off", "sky cloud_coverage=0"])
            .0,
        0
    );
    let mut reader = png::Decoder::new(std::io::Cursor::new(folder.read("wide.png"))).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut bytes).unwrap().width, 8192);
    assert!(bytes[bytes.len() - 4..].iter().all(|&level| level > 0), "the last pixel was not drawn");

    let (code, _, errors) = folder.run("render small.burysu --size 4097x2 --tier low -o a.png", &[]);
    assert!(code == 2 && errors.contains("1 to 4096 pixels in the low tier"), "{errors}");
}

#[test]
fn compatibility_mode_draws_the_low_tier_when_the_high_one_is_asked_for() {
    let folder = Folder::new();
    let (_, doctor, _) = folder.run_with(&COMPAT, "doctor", &[]);
    assert_eq!(doctor["tier"], "low");
    assert_eq!(doctor["limits"]["texture_side"], 4096);

    // A pool takes the deferred route, which binds the most.
    let scene = ["add pool", "add sphere"];
    let (code, report, errors) =
        folder.run_with(&COMPAT, "render small.burysu --size 48x27 -o a.png", &scene);
    assert!(code == 0 && errors.contains("the low tier is used"), "{errors}");
    assert_eq!(report["tier"], "low");
    folder.run("render small.burysu --size 48x27 --tier low -o b.png", &scene);
    assert!(folder.read("a.png") == folder.read("b.png"));

    let traced = folder.run_with(&COMPAT, "render small.burysu --size 8x8 --samples 1 --clay -o c.png", &[]);
    assert_eq!(traced.0, 0, "{}", traced.2);
    let (code, _, errors) = folder.run_with(&COMPAT, "render small.burysu --size 4097x2 -o d.png", &[]);
    assert!(code == 2 && errors.contains("1 to 4096"), "{errors}");
}
