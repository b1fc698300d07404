use burysu_scene::Material;
use glam::{Vec2, Vec3, Vec4};

use crate::error::VegetationError;
use crate::flora::{Flora, GrownSpecies};
use crate::individual::{Age, Individual};
use crate::mesh::LEVELS;
use crate::random::outward;
use crate::species::{Chance, Share, Species};
use crate::species_table::SPECIES;

fn named<'a>(flora: &'a Flora, name: &str) -> &'a GrownSpecies {
    flora.species().iter().find(|grown| grown.species.name == name).unwrap()
}

#[test]
fn each_level_is_sound_and_has_no_more_triangles_than_the_one_before() {
    for grown in Flora::default().species() {
        for individual in 0..grown.models.len() {
            let name = format!("{} {individual}", grown.species.name);
            let levels = Vec::from_iter((0..LEVELS).map(|level| grown.mesh(individual, level)));
            let counts = Vec::from_iter(levels.iter().map(|mesh| mesh.triangles.len()));
            assert!(counts[..4].is_sorted_by(|finer, coarser| finer > coarser), "{name}: {counts:?}");
            assert!((1..=counts[2]).contains(&counts[4]), "{name}: {counts:?}");
            for vertex in levels.iter().flat_map(|mesh| &mesh.vertices) {
                let is_sound = vertex.solid_position(true).is_finite() && vertex.normal.is_normalized();
                assert!(is_sound && (0.0..=1.001).contains(&vertex.openness), "{name}: {vertex:?}");
            }
        }
    }
}

/// What a tree's leaves hide when its cards are cut out, seen from four sides.
#[derive(Debug)]
struct Silhouette {
    area: f32,
    /// Of that area: its mean height, and its spread across and upward.
    middle: f32,
    spread: Vec2,
    colour: Vec3,
}

fn silhouette(grown: &GrownSpecies, individual: usize, level: usize) -> Silhouette {
    const SIDE: usize = 200;
    const WIDTH: f32 = 1.4;
    let mesh = grown.mesh(individual, level);
    let mut seen = Vec::new();
    for across in [0.0, 0.125, 0.25, 0.375].map(outward) {
        // The colour so far, and in w the share that is hidden.
        let mut canvas = vec![Vec4::ZERO; SIDE * SIDE];
        for corners in
            mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.vertices[index as usize]))
        {
            let Some(picture) = corners[0].card.picture.filter(|_| corners[0].is_tinted) else { continue };
            let coverage = grown.twig().unwrap().pictures[usize::from(picture)].coverage;
            let [one, two, three] = corners.map(|corner| {
                (Vec2::new(corner.position.dot(across), corner.position.y) / WIDTH + Vec2::X * 0.5)
                    * SIDE as f32
            });
            let low = one.min(two).min(three).as_usizevec2();
            let high = one.max(two).max(three).min(Vec2::splat(SIDE as f32 - 1.0)).as_usizevec2();
            for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
                let point = Vec2::new(x as f32, y as f32) + 0.5;
                let sides = [(one, two), (two, three), (three, one)]
                    .map(|(from, to)| (to - from).perp_dot(point - from));
                if sides.iter().all(|side| *side > 0.0) || sides.iter().all(|side| *side < 0.0) {
                    canvas[y * SIDE + x] = canvas[y * SIDE + x].lerp(corners[0].colour.extend(1.0), coverage);
                }
            }
        }
        let place = |index: usize| {
            (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32 - Vec2::X * 0.5) * WIDTH
        };
        seen.extend(canvas.into_iter().enumerate().map(|(index, texel)| (place(index), texel)));
    }
    let sum: Vec4 = seen.iter().map(|(_, texel)| *texel).sum();
    let middle = seen.iter().map(|(point, texel)| point.y * texel.w).sum::<f32>() / sum.w;
    let squares: Vec2 =
        seen.iter().map(|(point, texel)| (*point - Vec2::Y * middle).powf(2.0) * texel.w).sum();
    Silhouette { area: sum.w, middle, spread: (squares / sum.w).powf(0.5), colour: sum.truncate() / sum.w }
}

#[test]
fn every_level_of_a_tree_keeps_its_leaf_area_outline_and_colour() {
    let flora = Flora::default();
    let mut faults = Vec::new();
    for name in ["spruce", "pine", "birch", "beech", "oak"] {
        for individual in [0, 3, 4] {
            let grown = named(&flora, name);
            let finest = silhouette(grown, individual, 0);
            for level in 1..LEVELS {
                let own = silhouette(grown, individual, level);
                let shares = (own.spread / finest.spread).extend(own.area / finest.area);
                if (shares - 1.0).abs().max_element() > 0.25
                    || (own.middle - finest.middle).abs() > 0.08
                    || (own.colour - finest.colour).abs().max_element() > 0.1
                {
                    faults.push(format!("{name} {individual} at level {level}: {own:.3?}, not {finest:.3?}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_traced_tree_is_far_finer_than_a_drawn_one_and_a_dead_one_has_no_leaves() {
    let flora = Flora::default();
    for name in ["spruce", "beech"] {
        let grown = named(&flora, name);
        let [leafy, bare] = &grown.twig().unwrap().meshes;
        let twigs = grown.assembly(0).unwrap().twigs;
        let traced = twigs.iter().filter(|twig| !twig.is_dead).count() * leafy.triangles.len();
        assert!(traced > 50 * grown.mesh(0, 0).triangles.len(), "{name}: {traced}");
        assert!(bare.vertices.iter().all(|vertex| !vertex.part.is_foliage()));

        let dead = grown.species.individuals.iter().position(|one| one.age == Age::Dead).unwrap();
        assert!(grown.assembly(dead).unwrap().twigs.iter().all(|twig| twig.is_dead));
        assert!(
            (0..LEVELS).flat_map(|level| &grown.mesh(dead, level).vertices).all(|vertex| !vertex.is_tinted)
        );
    }
}

#[test]
fn a_species_grows_the_same_wherever_it_is_in_the_table_and_its_individuals_differ() {
    let flora = Flora::default();
    let reversed = Flora::new(&Vec::from_iter(SPECIES.iter().rev().copied())).unwrap();
    for name in ["oak", "fern", "grass"] {
        let own = named(&flora, name);
        assert!(own.mesh(1, 2) == named(&reversed, name).mesh(1, 2), "{name}");
        assert!(own.mesh(1, 2) != own.mesh(0, 2), "{name}");
    }
}

#[test]
fn a_faulty_table_is_refused_by_name() {
    let with = |more: &[Species]| Flora::new(&[SPECIES, more].concat()).err();
    let larch = Species { name: "larch", share: Share::Chance(Chance::of(0.2)), ..SPECIES[0] };
    assert_eq!(with(&[larch]), None);
    assert_eq!(with(&[larch, larch]), Some(VegetationError::DuplicateName("larch")));
    assert_eq!(
        with(&[Species { share: Share::Rest, ..larch }]),
        Some(VegetationError::NoSingleRest { habitat: "trees", count: 2 })
    );
    assert_eq!(
        Flora::new(&[larch]).err(),
        Some(VegetationError::NoSingleRest { habitat: "trees", count: 0 })
    );
    const YOUNG: Individual = Individual::new(Age::Young, 3.0);
    const MATURE: Individual = Individual::new(Age::Mature, 9.0);
    for individuals in [&[][..], &[YOUNG], &[MATURE, YOUNG, MATURE], &[MATURE; 16]] {
        assert_eq!(with(&[Species { individuals, ..larch }]), Some(VegetationError::BadIndividuals("larch")));
    }
    assert!(matches!(with(&[larch; 64]), Some(VegetationError::TooManyModels { .. })));
}

fn manual_row(grown: &GrownSpecies) -> String {
    let species = grown.species;
    let liking = |bias: f32, [less, more]: [&'static str; 2]| {
        (bias != 0.0).then_some(if bias < 0.0 { less } else { more })
    };
    let place = match species.share {
        Share::Rest => "Wherever no other does".to_owned(),
        Share::Chance(Chance { amount: 0.0, .. }) => "Only where it is named".to_owned(),
        Share::Chance(chance) => {
            let control = chance.control.map(|control| match (control.read)(&Material::default()) {
                1.0 => format!("not with much `material {}=`", control.word),
                _ => format!("by `material {}=`", control.word),
            });
            let ceiling = chance.ceiling.map(|[_, top]| format!("up to {top} m above the water"));
            let likings = [
                (chance.shade[0] > 0.0).then_some("under trees"),
                (chance.shade[1] < 1.0).then_some("in the open"),
                liking(chance.upland, ["low", "high"]),
                liking(chance.damp, ["dry", "damp"]),
                liking(chance.sunny, ["shady", "sunny"]),
            ];
            let all = likings.into_iter().flatten().map(str::to_owned).chain(control).chain(ceiling);
            let words = Some(Vec::from_iter(all).join(", ")).filter(|words| !words.is_empty());
            let words = words.unwrap_or("anywhere".to_owned());
            words[..1].to_uppercase() + &words[1..]
        }
    };
    let height = species.individuals[0].height;
    format!(
        "| `{}` | {} | {place} | {height} m | {} |\n",
        species.name,
        species.habitat.name,
        grown.models.len()
    )
}

#[test]
fn the_manual_lists_the_species() {
    const HEAD: &str = "| Species | Among the | Grows | Height | Individuals |\n|---|---|---|---|---|\n";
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
