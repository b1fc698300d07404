//! Leaves out of a module whatever its entry points cannot reach.
//!
//! Our modules share libraries of which each uses a part. A browser keeps all that it has parsed, which came to over
//! 100 MB of the Pi's budget.

use std::collections::HashMap;

const DECLARING: [&str; 6] = ["fn", "struct", "const", "alias", "override", "var"];

/// It keeps its lines, so that errors still name the right one.
pub(crate) fn reachable(source: &str, entries: &[&str]) -> String {
    let code =
        String::from_iter(source.lines().flat_map(|line| [line.split("//").next().unwrap_or(line), "\n"]));
    let mut depth = 0;
    let declarations = Vec::from_iter(code.split_inclusive(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0 && matches!(letter, '}' | ';')
    }));
    let mut unreached = HashMap::new();
    let mut wanted = entries.to_vec();
    let mut is_kept = vec![false; declarations.len()];
    for (index, declaration) in declarations.iter().enumerate() {
        match name_of(declaration) {
            Some(name) => _ = unreached.insert(name, index),
            None => {
                is_kept[index] = true;
                wanted.extend(words(declaration));
            }
        }
    }
    while let Some(name) = wanted.pop() {
        if let Some(index) = unreached.remove(name) {
            is_kept[index] = true;
            wanted.extend(words(declarations[index]));
        }
    }
    let mut kept = String::new();
    for (declaration, is_kept) in declarations.into_iter().zip(is_kept) {
        if is_kept { kept += declaration } else { kept.extend(declaration.matches('\n')) }
    }
    kept
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// `None` for a directive or an assertion.
fn name_of(declaration: &str) -> Option<&str> {
    // A variable's name follows its address space, and so is the last word before its type or its value.
    let head = declaration.split([':', '=', '{']).next()?;
    let mut after = words(head).skip_while(|word| !DECLARING.contains(word));
    if after.next()? == "var" { after.last() } else { after.next() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_an_entry_point_or_an_assertion_names_is_kept() {
        let lines = [
            (true, "const_assert SIDE > 1;"),
            (true, "const SIDE = 8;"),
            (true, "struct Cell { height: f32 }"),
            (true, "@group(0) @binding(0) var<storage, read_write> cells: array<Cell>;"),
            (false, "@group(0) @binding(1) var other: sampler;"),
            (false, "fn unused(x: f32) -> f32 { if x > 0.0 { return half(x); } return x; }"),
            (true, "fn half(x: f32) -> f32 { return x / 2.0; }"),
            (false, "// A comment names unused and other; it opens a {"),
            (true, "@compute @workgroup_size(8, 8) fn first() { cells[0].height = half(1.0); }"),
            (false, "@compute @workgroup_size(8, 8) fn second() { unused(1.0); }"),
        ];
        let wanted = lines.map(|(is_kept, line)| if is_kept { line } else { "" });
        let kept = reachable(&lines.map(|(_, line)| line).join("\n"), &["first"]);
        assert_eq!(Vec::from_iter(kept.lines()), wanted);
    }
}
