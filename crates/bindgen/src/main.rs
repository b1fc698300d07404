//! Writes the JavaScript glue for a WebAssembly module.
//!
//! The glue must come from the module's own version of wasm-bindgen. Sharing its lock file ensures that.

mod reorder;

use std::error::Error;
use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: burysu-bindgen MODULE.wasm FOLDER NAME".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(&name.to_string_lossy()).web(true)?.typescript(true);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    if output.wasm().exports.get_func("schema").is_ok() {
        // Only the page's build asks for the schema, so the page itself gets a module without it.
        output.emit(Path::new(folder).join("whole"))?;
        output.wasm_mut().exports.remove("schema")?;
        walrus::passes::gc::run(output.wasm_mut());
    }
    output.emit(folder)?;
    // It takes some seconds, which only the first download is worth.
    if name != "lazy" {
        let path = Path::new(folder).join(format!("{}_bg.wasm", name.display()));
        fs::write(&path, reorder::reordered(&fs::read(&path)?)?)?;
    }
    Ok(())
}
