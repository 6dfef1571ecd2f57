//! MIPS words from the processor's manual, and the smallest EXE and ELF files that hold them.

pub const BASE: u32 = 0x8001_0000;

pub const NOP: u32 = 0;
/// `b .`
pub const HALT: u32 = 0x1000_FFFF;
/// `lw $v0, 0($a0)`
pub const LOAD: u32 = 0x8C82_0000;
/// `addu $v1, $v0, $a1`
pub const USE: u32 = 0x0045_1821;
/// `jr $ra`
pub const RETURN: u32 = 0x03E0_0008;
/// `jalr $t9`
pub const CALL_POINTER: u32 = 0x0320_F809;
/// No instruction has this opcode.
pub const JUNK: u32 = 0xFFFF_FFFF;

pub const fn address(word: u32) -> u32 {
    BASE + 4 * word
}

pub const fn jump(word: u32) -> u32 {
    0x0800_0000 | address(word) >> 2 & 0x03FF_FFFF
}

pub const fn call(word: u32) -> u32 {
    jump(word) | 0x0400_0000
}

/// `bnez $a2`, to `words` past its delay slot.
pub const fn branch(words: i16) -> u32 {
    0x14C0_0000 | words as u16 as u32
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn exe(code: &[u32]) -> Vec<u8> {
    let size = (4 * code.len()).next_multiple_of(2048);
    let mut file = b"PS-X EXE".to_vec();
    file.extend(bytes(&[0, 0, BASE, 0, BASE, size as u32, 0, 0, 0, 0, 0x801F_FFF0]));
    file.resize(2048, 0);
    file.extend(bytes(code));
    file.resize(2048 + size, 0);
    file
}

pub const OBJECT: u32 = 1;
pub const FUNCTION: u32 = 2;

/// Each symbol is a name, a kind, a first word and a length in words.
pub fn elf(code: &[u32], symbols: &[(&str, u32, u32, u32)]) -> Vec<u8> {
    const HEADER: usize = 52;
    let (mut table, mut names) = (vec![0; 4], b"\0.text\0".to_vec());
    for &(name, kind, first, words) in symbols {
        // Global, in section 1.
        table.extend([names.len() as u32, address(first), 4 * words, 0x0001_0010 | kind]);
        names.extend(name.bytes().chain([0]));
    }
    let name_bytes = names.len() as u32;
    names.resize(names.len().next_multiple_of(4), 0);
    let (code, table) = (bytes(code), bytes(&table));
    let ends = [0, code.len(), code.len() + table.len(), code.len() + table.len() + names.len()];
    let [code_at, table_at, names_at, sections_at] = ends.map(|end| (HEADER + end) as u32);

    let identity = b"\x7FELF\x01\x01\x01\0\0\0\0\0\0\0\0\0".to_vec();
    // A MIPS executable with no segments and four sections, the last of which has the names.
    let header = [0x0008_0002, 1, BASE, 0, sections_at, 0, 0x0020_0034, 0x0028_0000, 0x0003_0004];
    let sections = [
        [0; 10],
        [1, 1, 6, BASE, code_at, code.len() as u32, 0, 0, 4, 0],
        [0, 2, 0, 0, table_at, table.len() as u32, 3, 1, 4, 16],
        [0, 3, 0, 0, names_at, name_bytes, 0, 0, 1, 0],
    ];
    [identity, bytes(&header), code, table, names, bytes(&sections.concat())].concat()
}
