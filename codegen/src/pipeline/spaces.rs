//! Gives pointers their address spaces, even those of matrix loads and stores, which LLVM would leave generic.

use super::definitions;
use crate::llvm::{Ir, Machine, Node, space_number};
use crate::ptx::{GLOBAL, SHARED};

pub fn infer(ir: &Ir, machine: &Machine) -> Result<(), String> {
    definitions(ir).try_for_each(|function| machine.run_on(function, "nvptx-lower-args,sroa"))?;
    // The pass follows only the pointers of what it knows to be an access, so each call gets a load beside it.
    let mut probes = Vec::new();
    for function in ir.functions() {
        let name = function.name();
        let Some(name) = name.strip_suffix(".p0").filter(|name| name.starts_with("llvm.nvvm.wmma.")) else { continue };
        for call in function.users() {
            ir.position_before(call);
            probes.push((name.to_owned(), call, Node::of(ir.load(ir.int_type(8), call.operand(0).value(), 1))));
        }
    }
    definitions(ir).try_for_each(|function| machine.run_on(function, "infer-address-spaces"))?;
    for (name, call, probe) in probes {
        let pointer = probe.operand(0).value();
        probe.erase_if_unused();
        if matches!(space_number(pointer.get_type()), Some(GLOBAL | SHARED)) {
            let args = Vec::from_iter([pointer].into_iter().chain(call.arguments().skip(1).map(Node::value)));
            ir.position_before(call);
            ir.intrinsic(&name, &[pointer.get_type()], &args)
                .into_iter()
                .for_each(|it| call.replace_with(Node::of(it)));
            call.erase_if_unused();
        }
    }
    Ok(())
}
