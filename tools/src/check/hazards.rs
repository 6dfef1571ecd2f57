//! The R3000 has no interlock: the instruction after a load still sees the register's old value.

use std::collections::HashMap;

use super::code::{Destination, Jump};
use super::flow::ControlFlow;
use super::mips::register_name;

pub struct Hazard {
    /// The load's address.
    pub address: u32,
    pub cause: String,
    /// False if control goes where it cannot be followed, so that the load is merely not known
    /// to be safe.
    pub is_certain: bool,
}

/// Reports each load whose register the next instruction to run may read.
pub fn find(flow: &ControlFlow, mut report: impl FnMut(Hazard)) {
    let code = flow.code;
    let mut callers_by_register = HashMap::new();
    for index in (0..code.len()).filter(|&index| flow.reached[index]) {
        let jump = code.jump(index);
        let Some(load) = code.after(index, jump.is_some().into()) else { continue };
        let Some((mnemonic, register)) = code.at(load).load() else { continue };
        let name = register_name(register);
        let mut report = |is_certain, cause: String| {
            let cause = format!("load-delay hazard: {mnemonic} loads {name}{cause}");
            report(Hazard { address: code.address(load), cause, is_certain });
        };
        let reader = |next: Option<usize>| {
            let next = next.filter(|&next| code.at(next).reads(register))?;
            Some(format!("{:#010x}", code.address(next)))
        };

        // A slot that is also reached in its own right is checked then.
        let falls_through = jump.is_none_or(|jump| !jump.always && !flow.reached[load]);
        if let Some(next) = reader(code.after(load, 1).filter(|_| falls_through)) {
            report(true, format!(", and the next instruction, at {next}, reads it"));
        }
        match jump.map(|jump| jump.to) {
            None => {}
            Some(Destination::Word(target)) => {
                if let Some(target) = reader(Some(target)) {
                    report(
                        true,
                        format!(" in a delay slot, and the branch's target, at {target}, reads it"),
                    );
                }
            }
            Some(Destination::Caller) => {
                let callers = callers_by_register
                    .entry(register)
                    .or_insert_with(|| Callers::reading(flow, register));
                if let Some(site) = reader(callers.by_return.get(&index).copied()) {
                    report(
                        true,
                        format!(" in a return's delay slot, and the caller, at {site}, reads it"),
                    );
                } else if let Some(site) = reader(callers.through_pointer) {
                    report(
                        false,
                        format!(
                            " in a return's delay slot, and {site}, where a call through a pointer may return, reads it"
                        ),
                    );
                }
            }
            Some(Destination::Outside | Destination::Unknown) => {
                report(
                    false,
                    " in the delay slot of a jump to unknown code, which may read it".into(),
                );
            }
        }
    }
}

/// The places that read one register straight after a call returns.
struct Callers {
    /// For each return that can land on such a place, one of them.
    by_return: HashMap<usize, usize>,
    /// One that any function might return to, as the call goes through a pointer.
    through_pointer: Option<usize>,
}

impl Callers {
    fn reading(flow: &ControlFlow, register: u8) -> Self {
        let code = flow.code;
        let mut callers = Self { by_return: HashMap::new(), through_pointer: None };
        let mut pending = Vec::new();
        for call in (0..code.len()).filter(|&index| flow.reached[index]) {
            let site = code.after(call, 2).filter(|&site| code.at(site).reads(register));
            match (code.jump(call).filter(|jump| jump.is_call).map(|jump| jump.to), site) {
                (Some(Destination::Word(callee)), Some(site)) => pending.push((callee, site)),
                (Some(Destination::Unknown), Some(site)) => callers.through_pointer = Some(site),
                _ => {}
            }
        }
        // Walks each callee to its returns: over the calls that it makes, and into its tail calls.
        let mut seen = vec![false; code.len()];
        while let Some((index, site)) = pending.pop() {
            if std::mem::replace(&mut seen[index], true) {
                continue;
            }
            pending.extend(flow.onward(index).map(|next| (next, site)));
            if let Some(Jump { to, is_call: false, .. }) = code.jump(index) {
                match to {
                    Destination::Word(target) => pending.push((target, site)),
                    Destination::Caller => drop(callers.by_return.insert(index, site)),
                    Destination::Unknown => callers.through_pointer = Some(site),
                    Destination::Outside => {}
                }
            }
        }
        callers
    }
}
