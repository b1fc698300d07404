//! Leaves a shader's comments and indentation out of the page's download, while it is compiled.

/// A shader of `N` bytes. It keeps its lines, so that a browser's errors still name the right one.
pub struct Minified<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Minified<N> {
    pub const fn of(text: &str) -> Self {
        let (mut bytes, mut length, mut rest) = ([0; N], 0, text.as_bytes());
        loop {
            while let [b' ', after @ ..] = rest {
                rest = after;
            }
            loop {
                match rest {
                    [] => return Self { bytes, length },
                    [b'/', b'/', ..] => {
                        while let [byte, after @ ..] = rest
                            && *byte != b'\n'
                        {
                            rest = after;
                        }
                    }
                    [byte, after @ ..] => {
                        (bytes[length], rest) = (*byte, after);
                        length += 1;
                        if *byte == b'\n' {
                            break;
                        }
                    }
                }
            }
        }
    }

    pub const fn text(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => panic!("only whole characters are left out"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_and_indentation_go() {
        const FULL: &str =
            "// Per m².\nfn half(x: f32) -> f32 {\n    return x / 2.0; // Exact.\n}\n// The end";
        let minified = Minified::<{ FULL.len() }>::of(FULL);
        assert_eq!(minified.text(), "\nfn half(x: f32) -> f32 {\nreturn x / 2.0; \n}\n");
    }
}
