use crate::flora::Flora;

#[test]
fn sizes() {
    for grown in Flora::default().species() {
        let start = std::time::Instant::now();
        let cover = grown.twig().map(|twig| {
            (twig.pictures.each_ref().map(|p| (p.coverage * 100.0) as u32), twig.meshes[0].triangles.len())
        });
        println!("{} {cover:?} {:?}", grown.species.name, start.elapsed());
        for one in 0..grown.models.len() {
            let start = std::time::Instant::now();
            let counts = [0, 1, 2, 3, 4].map(|level| grown.mesh(one, level).triangles.len());
            println!(
                "  {:?} {counts:?} {:?} {:?} {:?}",
                grown.species.individuals[one].age,
                start.elapsed(),
                grown.assembly(one).map(|a| a.twigs.len()),
                grown.extent(one)
            );
        }
    }
}
