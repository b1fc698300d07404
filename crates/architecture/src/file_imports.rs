//! No files of a crate import each other in a circle, and each type's `impl` is in one file.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use crate::module_tree::ModuleTree;
use crate::workspace;

type Imports<'a> = BTreeMap<&'a Path, BTreeMap<&'a Path, String>>;

/// The fewest files that lead from one back to itself, that one first.
fn shortest_circle<'a>(imports: &Imports<'a>, start: &'a Path) -> Option<Vec<&'a Path>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for &next in imports.get(way[way.len() - 1]).into_iter().flat_map(BTreeMap::keys) {
            if next == start {
                return Some(way);
            } else if seen.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

/// Each as `a.rs -B-> b.rs -A-> a.rs`, with a name that each file takes from the next.
fn circles(tree: &ModuleTree) -> Vec<String> {
    let imports = tree.file_imports();
    let mut reported = BTreeSet::new();
    let circles = imports.keys().filter_map(|file| shortest_circle(&imports, file));
    let describe = |circle: Vec<&Path>| {
        let steps = circle.iter().zip(circle.iter().cycle().skip(1));
        let steps = steps.map(|(from, to)| format!(" -{}-> {}", imports[from][to], to.display()));
        format!("{}{}", circle[0].display(), String::from_iter(steps))
    };
    circles.filter(|circle| reported.insert(BTreeSet::from_iter(circle.clone()))).map(describe).collect()
}

fn scattered_impls(tree: &ModuleTree) -> Vec<String> {
    let types = tree.impl_files().into_iter().filter(|(_, files)| files.len() > 1);
    types.map(|((_, name), files)| format!("{name} is implemented in {files:?}")).collect()
}

#[track_caller]
fn assert_no_crate_has(faults: fn(&ModuleTree) -> Vec<String>) {
    let mut found = Vec::new();
    for (name, folder) in workspace::crates() {
        let tree = ModuleTree::read(&|file| std::fs::read_to_string(folder.join("src").join(file)).ok());
        found.extend(faults(&tree).iter().map(|fault| format!("{name}: {fault}")));
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_no_crate_has(circles);
}

#[test]
fn each_type_is_implemented_in_one_file() {
    assert_no_crate_has(scattered_impls);
}

/// A crate in which `a.rs` uses `b/c.rs`, with more code in two of its files.
fn sample(in_b: &str, in_c: &str) -> ModuleTree {
    let files = BTreeMap::from([
        ("lib.rs", "mod a; mod b; pub use a::*; pub use a::A as Renamed;".to_owned()),
        ("a.rs", "use crate::b::C; pub struct A(C); impl A {} declare! { pub struct Made {} }".to_owned()),
        ("b/mod.rs", format!("mod c; pub use c::C; {in_b}")),
        ("b/c.rs", format!("pub struct C; {in_c}")),
    ]);
    ModuleTree::read(&|file| {
        files.iter().find(|(name, _)| Path::new(name) == file).map(|(_, text)| text.clone())
    })
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for code in [
        "use crate::a::A;",
        "use crate::{A};",
        "use crate::Renamed;",
        "use super::super::A;",
        "use crate::*; fn f(_: A) {}",
        "use crate::a::{self}; fn f() { a::A::new(); }",
        "fn f() { use crate::{a::A as B}; }",
        "fn f() { println!(\"{}\", crate::Made::NAME); }",
        "mod inner { type T = Vec<crate::A>; }",
    ] {
        assert_eq!(circles(&sample("", code)).len(), 1, "{code}");
    }
    let with_parent = sample("pub struct B(C);", "use super::B;");
    assert_eq!(circles(&with_parent).join("").replace('\\', "/"), "b/c.rs -B-> b/mod.rs -C-> b/c.rs");
}

#[test]
fn re_exports_members_and_tests_make_no_circle() {
    for code in [
        "use super::B;",
        "use crate::*; fn f() { x.A; other::A; }",
        "#[cfg(test)] mod tests { use crate::A; }",
    ] {
        assert_eq!(circles(&sample("pub struct B;", code)), [""; 0], "{code}");
    }
}

#[test]
fn a_second_file_with_an_impl_is_found() {
    assert_eq!(scattered_impls(&sample("impl crate::Renamed {}", "")).len(), 1);
    assert_eq!(scattered_impls(&sample("impl Clone for crate::A {}", "")), [""; 0]);
}
