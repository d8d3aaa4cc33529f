//! Compiles a [`Packing`] to straight-line code.

use std::sync::{Arc, Mutex};

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{AbiParam, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_module::Module;
use turnwright_backend::{CompiledPacking, PackedRun, Packing};

use crate::{CodeMemory, new_module};

/// The most words that are read, which keeps compiling quick.
const MOST_WORDS: usize = 1 << 10;

/// The address space to reserve. It is several times what that many words compile to.
const RESERVED: usize = 1 << 19;

const TRUSTED: MemFlagsData = MemFlagsData::trusted();

type Function = unsafe extern "C" fn(memory: *const i64, key: *mut u32) -> u8;

pub fn compile(packing: &Packing) -> Option<CompiledPacking> {
    let (words, limbs) = (packing.addresses().max().map_or(0, |last| last as usize + 1), packing.limbs.len());
    if packing.addresses().count() + limbs > MOST_WORDS || words > i32::MAX as usize / size_of::<i64>() {
        return None;
    }
    let mut code = CodeMemory(Mutex::new(None));
    let module = code.0.get_mut().ok()?.insert(new_module(RESERVED).ok()?);
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    context.func.signature.params = vec![AbiParam::new(I64); 2];
    context.func.signature.returns = vec![AbiParam::new(I8)];
    let id = module.declare_anonymous_function(&context.func.signature).ok()?;
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    translate(&mut builder, packing);
    builder.finalize(module.target_config());
    module.define_function(id, &mut context).ok()?;
    module.finalize_definitions().ok()?;
    // SAFETY: it was defined with the signature of `Function`, in the platform's calling convention.
    let function = unsafe { std::mem::transmute::<*const u8, Function>(module.get_finalized_function(id)) };
    Some(Arc::new(move |memory: &[i64], key: &mut [u32]| {
        let _kept_alive = &code;
        assert!(memory.len() >= words && key.len() >= limbs);
        // SAFETY: the code reads only the first `words` words, and writes only the first `limbs` limbs.
        unsafe { function(memory.as_ptr(), key.as_mut_ptr()) != 0 }
    }))
}

fn translate(builder: &mut FunctionBuilder<'_>, packing: &Packing) {
    let block = builder.create_block();
    builder.append_block_params_for_function_params(block);
    builder.switch_to_block(block);
    builder.seal_block(block);
    let (memory, key) = (builder.block_params(block)[0], builder.block_params(block)[1]);
    let mut strays = builder.ins().iconst(I64, 0);
    for &(address, value) in &packing.constants {
        let changed = load_changes(builder, memory, address, value);
        strays = builder.ins().bor(strays, changed);
    }
    for (offset, limb) in (0..).step_by(size_of::<u32>()).zip(&packing.limbs) {
        let mut bits = builder.ins().iconst(I64, i64::from(limb.base));
        for run in &limb.runs {
            let (stray, placed) = translate_run(builder, memory, run);
            (strays, bits) = (builder.ins().bor(strays, stray), builder.ins().bor(bits, placed));
        }
        let bits = builder.ins().ireduce(I32, bits);
        builder.ins().store(TRUSTED, bits, key, offset);
    }
    let fits = builder.ins().icmp_imm_s(IntCC::Equal, strays, 0);
    builder.ins().return_(&[fits]);
}

/// Gives the bits that don't fit, and those for the limb.
fn translate_run(builder: &mut FunctionBuilder<'_>, memory: Value, run: &PackedRun) -> (Value, Value) {
    let mut changed = load_changes(builder, memory, run.address, run.first);
    let (mut fixed, mut mask, mut turn) = (run.fixed, run.mask, run.turn);
    if fixed & 1 == 1 {
        // While the sign doesn't change, the difference is these bits turned left by one.
        (fixed, mask, turn) = (fixed.rotate_right(1), mask.rotate_right(1), turn + 1);
    } else {
        let (doubled, sign) = (builder.ins().ishl_imm_u(changed, 1), builder.ins().sshr_imm_u(changed, 63));
        changed = builder.ins().bxor(doubled, sign);
    }
    let stray = builder.ins().band_imm_s(changed, fixed as i64);
    let own = builder.ins().band_imm_s(changed, mask as i64);
    (stray, builder.ins().rotl_imm_u(own, i64::from(turn % u64::BITS)))
}

/// The exclusive or of a word and a value.
fn load_changes(builder: &mut FunctionBuilder<'_>, memory: Value, address: u32, value: i64) -> Value {
    let word = builder.ins().load(I64, TRUSTED, memory, address as i32 * size_of::<i64>() as i32);
    if value == 0 { word } else { builder.ins().bxor_imm_s(word, value) }
}

#[cfg(test)]
mod tests {
    use turnwright_backend::{PackedLimb, difference};
    use turnwright_passes::splitmix;

    use super::*;

    /// A word of any size and sign.
    fn word(seed: &mut u64) -> i64 {
        splitmix::next(seed) as i64 >> (splitmix::next(seed) % 64)
    }

    #[test]
    fn compiled_code_packs_and_refuses_as_the_packing_does() {
        let (seed, mut fitted) = (&mut 1, [0, 0]);
        for _ in 0..60 {
            let [first, other] = [0, 1].map(|_| [0; 6].map(|_| word(seed)));
            let mut run = |address: u32| {
                let (first, other) = (first[address as usize], other[address as usize]);
                let (fixed, turn) = (!difference(first, other), splitmix::next(seed) as u32 % 64);
                PackedRun { address, first, mask: !fixed & splitmix::next(seed), turn, fixed }
            };
            let limbs = [[1, 2], [2, 5]].map(|words| PackedLimb { base: 1 << 31, runs: words.map(&mut run).into() });
            let packing = Packing { constants: vec![(0, first[0]), (3, first[3])], limbs: limbs.into() };
            let compiled = compile(&packing).unwrap();
            for _ in 0..60 {
                let memory: [i64; 6] = std::array::from_fn(|at| match splitmix::next(seed) % 12 {
                    0 => word(seed),
                    1..6 if at % 3 != 0 => other[at],
                    _ => first[at],
                });
                let [mut plain, mut native] = [[7; 3]; 2];
                let expected = packing.pack(&memory, &mut plain).then_some(plain);
                assert_eq!(compiled(&memory, &mut native).then_some(native), expected, "{packing:?} {memory:?}");
                fitted[usize::from(expected.is_some())] += 1;
            }
        }
        assert!(fitted.iter().all(|&count| count > 500), "{fitted:?}");
    }
}
