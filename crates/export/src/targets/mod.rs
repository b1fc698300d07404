//! The targets. To add one, write a file here with a `TARGET`, add that to the list, and run this crate's tests
//! with `BLESS=1` to put it in the manual.

mod gltf;
mod godot;
mod heightmap;
mod stl;
mod three;
pub(crate) mod three_mf;
mod unity;
mod unreal;
mod usd;

use crate::target::Target;

/// In the order of the page's dialog.
pub const TARGETS: &[&Target] = &[
    &heightmap::TARGET,
    &unreal::TARGET,
    &unity::TARGET,
    &godot::TARGET,
    &gltf::TARGET,
    &usd::TARGET,
    &three::TARGET,
    &stl::TARGET,
    &three_mf::TARGET,
];

#[cfg(test)]
mod tests {
    use super::*;

    fn manual_row(target: &Target) -> String {
        let output = match target.is_folder() {
            true => "A folder".to_owned(),
            false => format!("`.{}`", target.extensions.join("`, `.")),
        };
        let sides = match target.listed_sides() {
            [] => format!("2 to {}", target.largest_size()),
            listed => Vec::from_iter(listed.iter().map(u32::to_string)).join(", "),
        };
        let options = [
            (target.takes_maps, "`--maps`"),
            (target.takes_tiles(), "[`--tiles`](#large-worlds)"),
            (target.takes_texture_size(), "`--texture-size`"),
            (target.is_mesh(), "`--max-error`"),
            (target.is_scene(), "`--plants`, `--plant-detail`, `--backdrop`"),
            (target.takes_no_instancing, "`--no-instancing`"),
            (target.takes_print_options(), "[A print's size](prints.md)"),
        ];
        let options =
            Vec::from_iter(options.into_iter().filter_map(|(is_taken, flag)| is_taken.then_some(flag)));
        format!("| `{}` | {} | {output} | {sides} | {} |\n", target.name, target.about, options.join(", "))
    }

    #[test]
    fn the_manual_lists_the_targets() {
        const HEAD: &str = "| Target | Writes | `-o` | `--size` | Also takes |\n|---|---|---|---|---|\n";
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/export.md");
        let page = std::fs::read_to_string(path).unwrap();
        let (before, table) = page.split_once(HEAD).expect("the page has a table of targets");
        let (_, after) = table.split_once("\n\n").unwrap();
        let rows = String::from_iter(TARGETS.iter().map(|target| manual_row(target)));
        let fresh = format!("{before}{HEAD}{rows}\n{after}");
        if std::env::var_os("BLESS").is_some() {
            std::fs::write(path, fresh).unwrap();
        } else {
            assert!(page == fresh, "docs/export.md should list, as BLESS=1 would make it:\n{rows}");
        }
    }
}
