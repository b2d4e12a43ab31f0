//! Gives each instruction a register, which is used again once nothing needs what it holds.

use super::instruction::{LaneInstruction, Operand, Program};

/// The program of some instructions whose operands name earlier instructions. Those that the
/// result does not need are left out.
pub fn allocate(instructions: Vec<LaneInstruction>, result: Operand) -> Program {
    let filler = |operand: &Operand| match *operand {
        Operand::Register(index) => Some(index),
        Operand::Constant(_) | Operand::Cell(_) => None,
    };
    let mut last_users = vec![None; instructions.len()];
    if let Some(index) = filler(&result) {
        last_users[index] = Some(instructions.len());
    }
    for (user, instruction) in instructions.iter().enumerate().rev() {
        if last_users[user].is_some() {
            for index in instruction.inputs.iter().filter_map(filler) {
                last_users[index].get_or_insert(user);
            }
        }
    }

    let widths = Vec::from_iter(instructions.iter().map(|instruction| instruction.width));
    let mut free_by_width: [Vec<usize>; 4] = Default::default();
    let mut registers = vec![0; instructions.len()];
    let allocated = |operand: Operand, registers: &[usize]| {
        filler(&operand).map_or(operand, |index| Operand::Register(registers[index]))
    };
    let (mut steps, mut bytes_for_a_lane) = (Vec::new(), 0);
    for (user, mut instruction) in instructions.into_iter().enumerate() {
        if last_users[user].is_none() {
            continue;
        }
        // The output is chosen before the inputs are freed, so it is never one of them.
        registers[user] = free_by_width[widths[user] as usize].pop().unwrap_or_else(|| {
            bytes_for_a_lane += widths[user].bytes();
            bytes_for_a_lane - widths[user].bytes()
        });
        for input in &mut instruction.inputs {
            if let Some(index) = filler(input)
                && last_users[index].take_if(|last| *last == user).is_some()
            {
                free_by_width[widths[index] as usize].push(registers[index]);
            }
            *input = allocated(*input, &registers);
        }
        steps.push((instruction, registers[user]));
    }
    Program { steps, result: allocated(result, &registers), bytes_for_a_lane }
}
