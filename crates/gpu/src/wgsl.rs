//! WGSL modules, joined by include-once concatenation.

/// A WGSL file and the files that it needs.
pub struct Wgsl {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
    pub(crate) needs: &'static [&'static Wgsl],
}

/// `static SHADE: Wgsl = wgsl!("shade.wgsl", NOISE);` embeds a file that lies beside the Rust source.
macro_rules! wgsl {
    ($file:literal $(, $need:path)* $(,)?) => {{
        // This is how the test of the shader rules finds every module.
        #[cfg(test)]
        inventory::submit!($crate::Wgsl { name: $file, text: include_str!($file), needs: &[$(&$need),*] });
        $crate::Wgsl { name: $file, text: include_str!($file), needs: &[$(&$need),*] }
    }};
}

#[cfg(test)]
inventory::collect!(Wgsl);
#[cfg(test)]
mod rules;
#[cfg(test)]
mod tests;

impl Wgsl {
    pub(crate) const fn declaring(text: &'static str) -> Self {
        Self { name: "struct", text, needs: &[] }
    }

    /// The whole module: the prelude, each needed file once, then this one.
    pub(crate) fn after(&'static self, prelude: &str) -> String {
        let mut files = Vec::new();
        self.gather(&mut files);
        Vec::from_iter([prelude].into_iter().chain(files.iter().map(|file| file.text))).join("\n")
    }

    fn gather(&'static self, files: &mut Vec<&'static Wgsl>) {
        if !files.iter().any(|file| file.text == self.text) {
            self.needs.iter().for_each(|need| need.gather(files));
            files.push(self);
        }
    }
}
