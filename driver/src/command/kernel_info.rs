//! What a host needs to launch an output's kernels, as JSON.

use rcuda::{Compilation, Kernel, Parameter};
use serde_json::{Map, Value, json};

pub fn text(name_expressions: &[String], compilation: &Compilation) -> String {
    let symbols = compilation.lowered_names.iter().map(|symbol| json!(symbol));
    let info = json!({
        "kernels": Vec::from_iter(compilation.kernels.iter().map(kernel)),
        "lowered_names": Map::from_iter(name_expressions.iter().cloned().zip(symbols)),
    });
    format!("{info:#}\n")
}

fn kernel(Kernel { name, symbol, parameters, .. }: &Kernel) -> Value {
    json!({ "name": name, "symbol": symbol, "parameters": Vec::from_iter(parameters.iter().map(parameter)) })
}

fn parameter(Parameter { name, type_name, offset, size, alignment }: &Parameter) -> Value {
    json!({ "name": name, "type_name": type_name, "offset": offset, "size": size, "alignment": alignment })
}
