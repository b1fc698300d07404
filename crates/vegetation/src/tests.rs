use crate::error::VegetationError;
use crate::flora::{Flora, GrownSpecies};
use crate::growth::{GrowthForm, Tuft, TuftLevel};
use crate::species::{Amount, Chance, Share, Species};
use crate::species_table::SPECIES;

#[test]
fn each_level_is_sound_and_has_fewer_triangles_than_the_one_before() {
    for GrownSpecies { species, levels } in Flora::default().species() {
        let counts = levels.each_ref().map(|mesh| mesh.triangles.len());
        assert!(counts.is_sorted_by(|finer, coarser| finer > coarser), "{}: {counts:?}", species.name);
        for vertex in levels.iter().flat_map(|mesh| &mesh.vertices) {
            let is_near = vertex.positions.iter().all(|position| position.length() < 2.0);
            assert!(is_near && vertex.normal.is_normalized(), "{}: {vertex:?}", species.name);
        }
    }
}

#[test]
fn a_species_grows_the_same_wherever_it_is_in_the_table() {
    let reversed = Flora::new(&Vec::from_iter(SPECIES.iter().rev().copied())).unwrap();
    for (one, other) in Flora::default().species().iter().zip(reversed.species().iter().rev()) {
        assert!(one.levels == other.levels, "{}", one.species.name);
    }
}

#[test]
fn a_faulty_table_is_refused_by_name() {
    let with = |more: &[Species]| Flora::new(&[SPECIES, more].concat()).err();
    let birch = Species { name: "birch", share: Share::Chance(Chance::of(0.2)), ..SPECIES[0] };
    assert_eq!(with(&[birch]), None);
    assert_eq!(with(&[birch, birch]), Some(VegetationError::DuplicateName("birch")));
    assert_eq!(
        with(&[Species { share: Share::Rest, ..birch }]),
        Some(VegetationError::NoSingleRest { habitat: "trees", count: 2 })
    );
    assert_eq!(
        Flora::new(&[birch]).err(),
        Some(VegetationError::NoSingleRest { habitat: "trees", count: 0 })
    );
    let levels = [3, 1, 0].map(|blades| TuftLevel { blades, half_width: 0.1 });
    let form = GrowthForm::Tuft(Tuft { radius: 0.5, splay: 0.1, levels });
    assert_eq!(
        with(&[Species { form, ..birch }]),
        Some(VegetationError::EmptyLevel { species: "birch", level: 2 })
    );
    assert!(matches!(with(&[birch; 255]), Some(VegetationError::TooManySpecies { .. })));
}

fn manual_row(GrownSpecies { species, levels }: &GrownSpecies) -> String {
    let share = match species.share {
        Share::Rest => "The rest".to_owned(),
        Share::Chance(chance) => {
            let amount = match chance.amount {
                Amount::Fixed(amount) => format!("{:.0}%", amount * 100.0),
                Amount::Control(word, _) => format!("`material {word}=`"),
            };
            let bias = match chance.upland_bias {
                0.0 => "",
                ..0.0 => ", more on low ground",
                _ => ", more on high ground",
            };
            let ceiling = chance.ceiling.map(|[_, top]| format!(", up to {top} m above the water"));
            amount + bias + &ceiling.unwrap_or_default()
        }
    };
    let triangles = levels.each_ref().map(|mesh| mesh.triangles.len().to_string()).join(", ");
    format!(
        "| `{}` | {} | {share} | {} m | {triangles} |\n",
        species.name, species.habitat.name, species.height
    )
}

#[test]
fn the_manual_lists_the_species() {
    const HEAD: &str =
        "| Species | Among the | Share | Height | Triangles at each level |\n|---|---|---|---|---|\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/plants.md");
    let page = std::fs::read_to_string(path).unwrap();
    let (before, table) = page.split_once(HEAD).expect("the page has a table of species");
    let (_, after) = table.split_once("\n\n").unwrap();
    let rows = String::from_iter(Flora::default().species().iter().map(manual_row));
    let fresh = format!("{before}{HEAD}{rows}\n{after}");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, fresh).unwrap();
    } else {
        assert!(page == fresh, "docs/plants.md should list, as BLESS=1 would make it:\n{rows}");
    }
}
