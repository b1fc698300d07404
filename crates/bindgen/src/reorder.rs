//! Puts functions that are alike next to each other, within reach of gzip's short memory.
//!
//! Rust makes a copy of a generic function for each type, and wasm-bindgen scatters those by their size.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

struct Reordering {
    /// The module's own functions, each by its old place among those.
    order: Vec<usize>,
    /// For each old index, which counts the imported functions first.
    indices: Vec<u32>,
}

pub fn reordered(module: &[u8]) -> Result<Vec<u8>, Error> {
    let mut imported = 0;
    let mut opcodes = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => {
                let operators = body.get_operators_reader()?.into_iter_with_offsets();
                opcodes.push(operators.map(|read| Ok(module[read?.1])).collect::<Result<Vec<u8>, Error>>()?);
            }
            _ => {}
        }
    }
    let mut order = Vec::from_iter(0..opcodes.len());
    order.sort_by_key(|&function| &opcodes[function]);
    let mut indices = Vec::from_iter(0..imported + order.len() as u32);
    (imported..).zip(&order).for_each(|(new, old)| indices[imported as usize + old] = new);
    let mut output = Module::new();
    Reordering { order, indices }.parse_core_module(&mut output, Parser::new(0), module)?;
    Ok(output.finish())
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.indices[function as usize])
    }

    fn parse_function_section(
        &mut self,
        output: &mut FunctionSection,
        input: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = input.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&old| _ = output.function(types[old]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        output: &mut CodeSection,
        input: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = input.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|old| self.parse_function_body(output, bodies[old].clone()))
    }
}
