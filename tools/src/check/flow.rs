//! Tells code from data, by following control from where it is known to start.
//!
//! A branch and its delay slot count as one step, so a slot is reached in its own right only if
//! something jumps to it. Every walk takes time in proportion to the program.

use super::code::{Code, Destination, Jump, physical};
use super::mips::Flow;

pub struct ControlFlow<'a> {
    pub code: &'a Code,
    /// The words that control reaches, other than as a delay slot.
    pub reached: Vec<bool>,
    /// The words from which control may get back to the caller.
    returns: Vec<bool>,
    /// Each step that control may take, as (to, from), sorted.
    steps: Vec<(u32, u32)>,
}

impl<'a> ControlFlow<'a> {
    pub fn new(code: &'a Code) -> Self {
        let mut flow = Self {
            code,
            reached: vec![false; code.len()],
            returns: vec![true; code.len()],
            steps: Vec::new(),
        };
        let steps_from = |from| flow.successors(from).map(move |to| (to as u32, from as u32));
        flow.steps = (0..code.len()).flat_map(steps_from).collect();
        flow.steps.sort_unstable();
        flow.returns = flow.spread_backwards(|index, returns| match code.jump(index) {
            None => flow.successors(index).any(|next| returns[next]),
            Some(Jump { to, always, is_call }) => {
                let there = if let Destination::Word(word) = to { returns[word] } else { true };
                let onward = code.after(index, 2).is_some_and(|next| returns[next]);
                if is_call { onward && (there || !always) } else { there || (onward && !always) }
            }
        });
        flow
    }

    /// Marks all that control can reach from `root`, and returns the words that are new.
    pub fn reach_from(&mut self, root: usize) -> Vec<usize> {
        let (mut pending, mut new) = (vec![root], Vec::new());
        while let Some(index) = pending.pop() {
            if !self.reached[index] && self.code.at(index).flow() != Flow::Invalid {
                self.reached[index] = true;
                new.push(index);
                pending.extend(self.successors(index));
            }
        }
        new
    }

    /// How many words have been found to be code, delay slots included.
    pub fn instructions(&self) -> usize {
        let in_slot = |index: usize| {
            index > 0 && self.reached[index - 1] && self.code.jump(index - 1).is_some()
        };
        (0..self.code.len()).filter(|&index| self.reached[index] || in_slot(index)).count()
    }

    /// Adds what is reached only through function pointers and jump tables.
    ///
    /// A pointer may as well point at data, so it is followed only if the program jumps through
    /// registers at all, and if everything that it leads to is plausible as code.
    pub fn reach_through_pointers(&mut self) {
        let code = self.code;
        let reached = || (0..code.len()).filter(|&index| self.reached[index]);
        if !reached()
            .any(|index| code.jump(index).is_some_and(|jump| jump.to == Destination::Unknown))
        {
            return;
        }
        let leads_to_data = self.spread_backwards(|index, leads_to_data| {
            !self.reached[index]
                && (!self.is_plausible(index)
                    || self.successors(index).any(|next| leads_to_data[next]))
        });
        let made_at = |index| {
            let slot = code.jump(index).and(code.after(index, 1));
            code.constant(slot.unwrap_or(index))
        };
        let stored = (0..code.len()).map(|index| code.at(index).0);
        let mut pointers: Vec<_> = stored.chain(reached().filter_map(made_at)).collect();
        while let Some(pointer) = pointers.pop() {
            let is_root = |&root: &usize| code.address(root) == pointer && !leads_to_data[root];
            if let Some(root) = code.index(pointer).filter(is_root) {
                pointers.extend(self.reach_from(root).into_iter().filter_map(made_at));
            }
        }
    }

    /// Where control goes next, into a call as well as on from it.
    fn successors(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let target = match self.code.jump(index) {
            Some(Jump { to: Destination::Word(word), .. }) => Some(word),
            _ => None,
        };
        [target, self.onward(index)].into_iter().flatten()
    }

    /// The next word in line, if control gets there: directly, or back from a call.
    pub fn onward(&self, index: usize) -> Option<usize> {
        let code = self.code;
        match code.jump(index) {
            None => code.after(index, 1).filter(|_| code.at(index).flow() == Flow::Next),
            Some(Jump { always: false, .. }) => code.after(index, 2),
            Some(Jump { is_call: false, .. }) => None,
            Some(Jump { to: Destination::Word(callee), .. }) if !self.returns[callee] => None,
            // A call to the BIOS's `exit`, say, may have data after it.
            Some(_) => code.after(index, 2).filter(|&next| !self.runs_into_data(next)),
        }
    }

    fn runs_into_data(&self, index: usize) -> bool {
        const REACH: usize = 32;
        let mut flows =
            (index..self.code.len()).take(REACH).map(|index| self.code.at(index).flow());
        flows.find(|&flow| flow != Flow::Next) == Some(Flow::Invalid)
    }

    fn is_plausible(&self, index: usize) -> bool {
        const KERNEL_END: u32 = 0x1_0000;
        let code = self.code;
        let (instruction, next) = (code.at(index), code.after(index, 1).map(|next| code.at(next)));
        instruction.is_plausible()
            && match code.jump(index) {
                None => next.is_some() || instruction.flow() == Flow::Trap,
                Some(jump) => {
                    let to_the_bios =
                        || code.target(index).is_some_and(|to| physical(to) < KERNEL_END);
                    (jump.to != Destination::Outside || to_the_bios())
                        && next.is_some_and(|slot| slot.is_plausible() && slot.flow() == Flow::Next)
                }
            }
    }

    /// The least set of words for which `holds`, which may ask about a word's successors.
    fn spread_backwards(&self, holds: impl Fn(usize, &[bool]) -> bool) -> Vec<bool> {
        let mut set = vec![false; self.code.len()];
        let mut pending: Vec<_> = (0..self.code.len() as u32).collect();
        while let Some(index) = pending.pop() {
            if !set[index as usize] && holds(index as usize, &set) {
                set[index as usize] = true;
                let first = self.steps.partition_point(|&(to, _)| to < index);
                let steps = self.steps[first..].iter().take_while(|&&(to, _)| to == index);
                pending.extend(steps.map(|&(_, from)| from));
            }
        }
        set
    }
}
