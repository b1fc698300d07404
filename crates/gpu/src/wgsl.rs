//! WGSL modules, joined by include-once concatenation.
//!
//! WGSL has no imports, so each file is declared in Rust with the files that it needs, and a shader's source is all
//! of those, once each. Bind groups are needed like files, and are numbered in the order in which they are met.
//! No shader therefore spells out a group's number, and one group can serve many shaders.

use crate::layout::GroupLayout;
use crate::reachable::reachable;

/// A WGSL file and the files that it needs.
pub struct Wgsl {
    pub name: &'static str,
    pub text: &'static str,
    pub needs: &'static [&'static Wgsl],
    /// The bind group that it declares, if it is one.
    pub layout: Option<&'static GroupLayout>,
}

/// `static SHADE: Wgsl = wgsl!("shade.wgsl", NOISE);` embeds a file that lies beside the Rust source.
#[macro_export]
macro_rules! wgsl {
    ($file:literal $(, $need:path)* $(,)?) => {{
        // This is how the `shader-rules` crate finds every module.
        #[cfg(all(debug_assertions, not(target_arch = "wasm32")))]
        $crate::inventory::submit!($crate::Wgsl::file($file, include_str!($file), &[$(&$need),*]));
        #[cfg(not(target_arch = "wasm32"))]
        const TEXT: &str = include_str!($file);
        #[cfg(target_arch = "wasm32")]
        const TEXT: &str = {
            const FULL: &str = include_str!($file);
            const MINIFIED: &$crate::Minified<{ FULL.len() }> = &$crate::Minified::of(FULL);
            MINIFIED.text()
        };
        $crate::Wgsl::file($file, TEXT, &[$(&$need),*])
    }};
}

#[cfg(not(target_arch = "wasm32"))]
inventory::collect!(Wgsl);

impl Wgsl {
    pub const fn file(name: &'static str, text: &'static str, needs: &'static [&'static Wgsl]) -> Self {
        Self { name, text, needs, layout: None }
    }

    /// Declarations that a macro wrote.
    pub const fn declaring(text: &'static str) -> Self {
        Self::file("declarations", text, &[])
    }

    pub const fn binding(layout: &'static GroupLayout) -> Self {
        Self { name: layout.name, text: "", needs: &[], layout: Some(layout) }
    }

    /// The whole module: the prelude, the bind groups, each needed file once, then this one.
    pub fn after(&'static self, prelude: &str) -> String {
        let groups = self.layouts().into_iter().enumerate().map(|(group, layout)| layout.declarations(group));
        let head = prelude.to_owned() + "\n" + &String::from_iter(groups);
        self.files().into_iter().fold(head, |source, file| source + "\n" + file.text)
    }

    /// What is compiled for these entry points.
    pub fn compiled_source(&'static self, prelude: &str, entries: &[&str]) -> String {
        reachable(&self.after(prelude), entries)
    }

    /// Its bind groups, in the order of their numbers.
    pub fn layouts(&'static self) -> Vec<&'static GroupLayout> {
        self.files().into_iter().filter_map(|file| file.layout).collect()
    }

    /// All that it needs, then itself.
    pub fn files(&'static self) -> Vec<&'static Self> {
        let mut files = Vec::new();
        self.gather(&mut files);
        files
    }

    fn gather(&'static self, files: &mut Vec<&'static Self>) {
        if !files.iter().any(|file| file.name == self.name && file.text == self.text) {
            self.needs.iter().for_each(|need| need.gather(files));
            files.push(self);
        }
    }
}

/// A prelude of constants, by which the compiler can drop whole branches.
pub fn switches(switches: &[(&str, bool)]) -> String {
    switches.iter().map(|(name, is_on)| format!("const {name} = {is_on};")).collect()
}
