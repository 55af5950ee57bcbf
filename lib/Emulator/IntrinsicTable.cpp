//===- IntrinsicTable.cpp - The meaning of each operation -----------------===//
//
// An approximate instruction gives the rounded true value, which is within its
// stated error.
//
//===----------------------------------------------------------------------===//

#include "Intrinsics.h"

#include "Launch.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"

#include <bit>
#include <cmath>

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

using Op = const Operation &;
using In = const Operands &;
using Uint128 = unsigned __int128;
static constexpr RoundingMode kNearest = RoundingMode::NearestTiesToEven;

//===----------------------------------------------------------------------===//
// Floating point
//===----------------------------------------------------------------------===//

template <double (*function)(double)>
static uint64_t unary(Op op, In in) {
  return op.output.encode(function(op.input.decode(in[0])), op.rounding);
}

template <double (*function)(double, double)>
static uint64_t binary(Op op, In in) {
  return op.output.encode(
      function(op.input.decode(in[0]), op.input.decode(in[1])), op.rounding);
}

static double unchanged(double x) { return x; }
static double reciprocal(double x) { return 1 / x; }
static double reciprocalRoot(double x) { return 1 / std::sqrt(x); }
static double saturate(double x) { return std::fmin(std::fmax(x, 0), 1); }

static uint64_t getBits(const APFloat &value) {
  return value.bitcastToAPInt().getZExtValue();
}

/// A double has over twice the precision of each narrower format, so rounding
/// to nearest through it is exact. Directed rounding is not.
template <typename Native,
          APFloat::opStatus (APFloat::*directed)(const APFloat &, RoundingMode)>
static uint64_t arithmetic(Op op, In in) {
  if (op.rounding == kNearest)
    return op.output.encode(
        Native()(op.input.decode(in[0]), op.input.decode(in[1])), kNearest);
  APFloat result = op.input.toAPFloat(in[0]);
  (result.*directed)(op.input.toAPFloat(in[1]), op.rounding);
  return getBits(result);
}

static uint64_t fusedMultiplyAdd(Op op, In in) {
  Format format = op.input;
  if (op.rounding != kNearest || format.kind == Format::BF16) {
    APFloat result = format.toAPFloat(in[0]);
    result.fusedMultiplyAdd(format.toAPFloat(in[1]), format.toAPFloat(in[2]),
                            op.rounding);
    return getBits(result);
  }
  double a = format.decode(in[0]), b = format.decode(in[1]),
         c = format.decode(in[2]);
  if (format.kind != Format::F32)
    return format.encode(std::fma(a, b, c), kNearest);
  return std::bit_cast<uint32_t>(std::fma(
      static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)));
}

/// -0 is less than +0.
template <bool isMax, bool propagatesNaN>
static double extremum(double a, double b) {
  if (std::isnan(a) || std::isnan(b))
    return std::isnan(a) == propagatesNaN ? a : b;
  bool isLess = a == b ? std::signbit(a) : a < b;
  return isLess == isMax ? b : a;
}

/// Clamps to the result's range, and takes NaN to 0.
template <bool isSigned>
static uint64_t clampToInteger(Op op, In in) {
  APSInt result(op.output.width, !isSigned);
  bool isExact = false;
  op.input.toAPFloat(in[0]).convertToInteger(result, op.rounding, &isExact);
  return result.getZExtValue();
}

/// PTX's `cvt` takes NaN to the sign bit instead, if either side has 64 bits.
template <bool isSigned>
static uint64_t toInteger(Op op, In in) {
  if (std::max(op.input.width, op.output.width) == 64 &&
      std::isnan(op.input.decode(in[0])))
    return uint64_t{1} << (op.output.width - 1);
  return clampToInteger<isSigned>(op, in);
}

template <Evaluate convert>
static uint64_t towardZero(Op op, In in) {
  Operation truncating = op;
  truncating.rounding = RoundingMode::TowardZero;
  return convert(truncating, in);
}

template <bool isSigned>
static uint64_t fromInteger(Op op, In in) {
  APFloat result(op.output.getSemantics());
  result.convertFromAPInt(APInt(op.input.width, in[0]), isSigned, op.rounding);
  return getBits(result);
}

static uint64_t getSignBit(Op op) {
  return uint64_t{1} << (op.input.width - 1);
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

template <auto function>
static uint64_t unaryInteger(Op op, In in) {
  APInt result(op.input.width, 0);
  result = std::invoke(function, APInt(op.input.width, in[0]));
  return result.getZExtValue();
}

template <auto function>
static uint64_t binaryInteger(Op op, In in) {
  return std::invoke(function, APInt(op.input.width, in[0]),
                     APInt(op.input.width, in[1]))
      .getZExtValue();
}

/// A GPU does not trap on a divisor of zero.
template <APInt (APInt::*function)(const APInt &) const>
static uint64_t divide(Op op, In in) {
  return in[1] == 0 ? UINT64_MAX : binaryInteger<function>(op, in);
}

template <APInt (APInt::*function)(const APInt &, bool &) const>
static uint64_t withOverflow(Op op, In in) {
  bool overflows = false;
  APInt result = (APInt(op.input.width, in[0]).*
                  function)(APInt(op.input.width, in[1]), overflows);
  return op.result == 0 ? result.getZExtValue() : uint64_t{overflows};
}

template <bool isLeft>
static uint64_t funnelShift(Op op, In in) {
  unsigned width = op.input.width, amount = in[2] % width;
  Uint128 joined = (Uint128{in[0]} << width) | in[1];
  return joined >> (isLeft ? width - amount : amount);
}

static uint64_t permuteBytes(Op op, In in) {
  uint64_t source = (in[1] << 32) | in[0], result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    unsigned selector = (in[2] >> (4 * i)) & 15;
    uint64_t byte = (source >> (8 * (selector & 7))) & UINT8_MAX;
    bool spreadsSign = selector >= 8;
    result |= (spreadsSign ? (byte >> 7) * UINT8_MAX : byte) << (8 * i);
  }
  return result;
}

/// libdevice's carry chains give their results low word first.
static uint64_t pickWord(Op op, Uint128 value) {
  return value >> (op.result * op.output.width);
}
static Uint128 join(uint64_t low, uint64_t high) {
  return (Uint128{high} << 64) | low;
}
static uint64_t multiplyAddWide(Op op, In in) {
  return pickWord(op, (Uint128{in[0]} * in[1]) + in[2]);
}

//===----------------------------------------------------------------------===//
// The table
//===----------------------------------------------------------------------===//

namespace {
struct Row {
  Row(StringRef keys, Meaning meaning) : keys(keys), meaning(meaning) {}
  Row(StringRef keys, Evaluate evaluate)
      : Row(keys, Meaning{.evaluate = evaluate}) {}

  /// Separated by spaces. `+` joins the opcodes of one piece of inline PTX.
  StringRef keys;
  Meaning meaning;
};
} // namespace

static Meaning meaning(Meaning::Kind kind, unsigned detail = 0,
                       Evaluate evaluate = nullptr) {
  return {.kind = kind, .evaluate = evaluate, .detail = detail};
}

static std::vector<Row> getRows() {
  auto reads = [](SpecialRegister id) {
    return meaning(Meaning::ReadRegister, id);
  };
  auto multiplies = [](MmaTypes types) {
    return meaning(Meaning::MultiplyMatrix, types);
  };
  auto copies = [](unsigned bytes) {
    return meaning(Meaning::CopyAsync, bytes);
  };
  auto runs = [](Run command) {
    return Meaning{.kind = Meaning::Command, .command = command};
  };
  auto permutes = [](unsigned operands, Evaluate evaluate) {
    return meaning(Meaning::Permute, operands, evaluate);
  };
  return {
      {"read.ptx.sreg.tid", reads(kThreadId)},
      {"read.ptx.sreg.ntid", reads(kBlockSize)},
      {"read.ptx.sreg.ctaid", reads(kBlockId)},
      {"read.ptx.sreg.nctaid", reads(kGridSize)},
      {"read.ptx.sreg.laneid", reads(kLaneId)},
      {"read.ptx.sreg.warpsize", reads(kWarpSizeRegister)},
      {"shfl.sync.up", meaning(Meaning::Shuffle, kUp)},
      {"shfl.sync.down", meaning(Meaning::Shuffle, kDown)},
      {"shfl.sync.bfly", meaning(Meaning::Shuffle, kButterfly)},
      {"shfl.sync.idx", meaning(Meaning::Shuffle, kIndexed)},
      {"barrier.cta.sync.aligned.all", meaning(Meaning::Barrier)},
      {"barrier.cta.sync.aligned.count", runs(commands::namedBarrier)},
      {"elect.sync", meaning(Meaning::Elect)},
      {"mbarrier.init.shared::cta", runs(commands::initMbarrier)},
      {"mbarrier.inval.shared::cta", runs(commands::invalidateMbarrier)},
      {"mbarrier.arrive.shared mbarrier.arrive.expect_tx.shared",
       runs(commands::arrive)},
      {"mbarrier.try_wait.parity.shared+bra", runs(commands::awaitPhase)},
      {"cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::"
       "bytes cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::"
       "complete_tx::bytes cp.async.bulk.tensor.3d.shared::cluster.global."
       "mbarrier::complete_tx::bytes cp.async.bulk.tensor.4d.shared::cluster."
       "global.mbarrier::complete_tx::bytes cp.async.bulk.tensor.5d.shared::"
       "cluster.global.mbarrier::complete_tx::bytes",
       runs(commands::copyTensor)},
      {"fence.proxy.async.shared::cta", runs(commands::fenceProxy)},
      {"wgmma.fence.sync.aligned", runs(commands::fenceProducts)},
      {"wgmma.commit_group.sync.aligned", runs(commands::commitProducts)},
      {"wgmma.mma_async.sync.aligned", meaning(Meaning::StartProduct)},
      {"wgmma.wait_group.sync.aligned", meaning(Meaning::AwaitProducts)},
      {"ldmatrix.sync.aligned.m8n8.x1", meaning(Meaning::LoadMatrix, 1)},
      {"ldmatrix.sync.aligned.m8n8.x2", meaning(Meaning::LoadMatrix, 2)},
      {"ldmatrix.sync.aligned.m8n8.x4", meaning(Meaning::LoadMatrix, 4)},
      {"mma.m16n8k16.row.col.f32.f32 "
       "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32",
       multiplies(kF16)},
      {"mma.m16n8k16.row.col.bf16 "
       "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32",
       multiplies(kBF16)},
      {"mma.m16n8k32.row.col.s8", multiplies(kS8S8)},
      {"mma.m16n8k32.row.col.s8.u8", multiplies(kS8U8)},
      {"mma.m16n8k32.row.col.u8.s8", multiplies(kU8S8)},
      {"mma.m16n8k32.row.col.u8", multiplies(kU8U8)},
      {"cp.async.ca.shared.global.4 cp.async.ca.shared.global.4.s", copies(4)},
      {"cp.async.ca.shared.global.8 cp.async.ca.shared.global.8.s", copies(8)},
      {"cp.async.ca.shared.global.16 cp.async.ca.shared.global.16.s "
       "cp.async.cg.shared.global.16 cp.async.cg.shared.global.16.s",
       copies(16)},
      {"cp.async.ca.shared.global cp.async.cg.shared.global", copies(0)},
      {"cp.async.commit.group", meaning(Meaning::CommitCopies)},
      {"cp.async.wait.group", meaning(Meaning::AwaitGroups)},
      {"cp.async.wait.all", meaning(Meaning::AwaitAllCopies)},
      {"load masked.load", meaning(Meaning::Load)},
      {"store masked.store", meaning(Meaning::Store)},
      {"lifetime.start", meaning(Meaning::StartLifetime)},
      // NVPTX puts an `exit` before each `unreachable`.
      {"trap unreachable exit", meaning(Meaning::Trap)},
      {"assume lifetime.end experimental.noalias.scope.decl "
       "setmaxnreg.inc.sync.aligned setmaxnreg.dec.sync.aligned",
       meaning(Meaning::Ignore)},

      {"fadd add", arithmetic<std::plus<>, &APFloat::add>},
      {"fsub sub", arithmetic<std::minus<>, &APFloat::subtract>},
      {"fmul mul", arithmetic<std::multiplies<>, &APFloat::multiply>},
      {"fdiv div div.full", arithmetic<std::divides<>, &APFloat::divide>},
      {"frem", binary<std::fmod>},
      {"fma", fusedMultiplyAdd},
      {"fneg", [](Op op, In in) { return in[0] ^ getSignBit(op); }},
      {"fabs", [](Op op, In in) { return in[0] & ~getSignBit(op); }},
      {"copysign", binary<std::copysign>},
      {"minnum minimumnum fmin", binary<extremum<false, false>>},
      {"maxnum maximumnum fmax", binary<extremum<true, false>>},
      {"minimum", binary<extremum<false, true>>},
      {"maximum", binary<extremum<true, true>>},
      {"saturate", unary<saturate>},
      {"floor", unary<std::floor>},
      {"ceil", unary<std::ceil>},
      {"trunc", unary<std::trunc>},
      {"round", unary<std::round>},
      {"rint nearbyint roundeven nvvm.round", unary<std::nearbyint>},
      {"sqrt", unary<std::sqrt>},
      {"rcp", unary<reciprocal>},
      {"rsqrt", unary<reciprocalRoot>},
      {"ex2 exp2", unary<std::exp2>},
      {"lg2 log2", unary<std::log2>},
      {"sin", unary<std::sin>},
      {"cos", unary<std::cos>},
      {"tanh", unary<std::tanh>},
      {"is.fpclass",
       [](Op op, In in) -> uint64_t {
         return (op.input.toAPFloat(in[0]).classify() & in[1]) != 0;
       }},
      {"setp.equ+selp",
       [](Op op, In in) {
         return std::islessgreater(op.input.decode(in[0]),
                                   op.input.decode(in[1]))
                    ? in[3]
                    : in[2];
       }},

      {"fpext fptrunc canonicalize d2f", unary<unchanged>},
      {"fptosi", towardZero<toInteger<true>>},
      {"fptoui", towardZero<toInteger<false>>},
      {"fptosi.sat", towardZero<clampToInteger<true>>},
      {"fptoui.sat", towardZero<clampToInteger<false>>},
      {"f2i f2ll d2i d2ll", toInteger<true>},
      {"f2ui f2ull d2ui d2ull", toInteger<false>},
      {"sitofp i2f i2d ll2f ll2d", fromInteger<true>},
      {"uitofp ui2f ui2d ull2f ull2d", fromInteger<false>},
      {"d2i.lo", [](Op, In in) { return in[0]; }},
      {"d2i.hi", [](Op, In in) { return in[0] >> 32; }},
      {"lohi.i2d", [](Op, In in) { return in[0] | (in[1] << 32); }},

      {"udiv", divide<&APInt::udiv>},
      {"sdiv", divide<&APInt::sdiv>},
      {"urem", divide<&APInt::urem>},
      {"srem", divide<&APInt::srem>},
      {"smin", binaryInteger<APIntOps::smin>},
      {"smax", binaryInteger<APIntOps::smax>},
      {"umin", binaryInteger<APIntOps::umin>},
      {"umax", binaryInteger<APIntOps::umax>},
      {"abs", unaryInteger<&APInt::abs>},
      {"ctpop", unaryInteger<&APInt::popcount>},
      {"ctlz", unaryInteger<&APInt::countl_zero>},
      {"cttz", unaryInteger<&APInt::countr_zero>},
      {"sadd.sat", binaryInteger<&APInt::sadd_sat>},
      {"uadd.sat", binaryInteger<&APInt::uadd_sat>},
      {"ssub.sat", binaryInteger<&APInt::ssub_sat>},
      {"usub.sat", binaryInteger<&APInt::usub_sat>},
      {"sadd.with.overflow", withOverflow<&APInt::sadd_ov>},
      {"uadd.with.overflow", withOverflow<&APInt::uadd_ov>},
      {"ssub.with.overflow", withOverflow<&APInt::ssub_ov>},
      {"usub.with.overflow", withOverflow<&APInt::usub_ov>},
      {"smul.with.overflow", withOverflow<&APInt::smul_ov>},
      {"umul.with.overflow", withOverflow<&APInt::umul_ov>},
      {"mulhi.i mulhi.ll", binaryInteger<APIntOps::mulhs>},
      {"mulhi.ui mulhi.ull", binaryInteger<APIntOps::mulhu>},
      {"ucmp",
       [](Op, In in) -> uint64_t { return (in[0] > in[1]) - (in[0] < in[1]); }},
      {"scmp",
       [](Op op, In in) -> uint64_t {
         uint64_t a = in[0] ^ getSignBit(op), b = in[1] ^ getSignBit(op);
         return (a > b) - (a < b);
       }},
      {"bfind.shiftamt",
       [](Op, In in) -> uint64_t {
         return in[0] == 0 ? -1 : std::countl_zero<uint32_t>(in[0]);
       }},
      {"internal.addrspace.wrap", [](Op, In in) { return in[0]; }},
      {"bswap", permutes(1, unaryInteger<&APInt::byteSwap>)},
      {"bitreverse", permutes(1, unaryInteger<&APInt::reverseBits>)},
      {"fshl", permutes(2, funnelShift<true>)},
      {"fshr", permutes(2, funnelShift<false>)},
      {"prmt", permutes(2, permuteBytes)},

      {"mad.lo.cc+madc.hi "
       "mad.lo.cc+madc.hi.cc+madc.hi+mad.lo.cc+madc.hi.cc+madc.hi+mad.lo.cc+"
       "madc.lo.cc+addc "
       "mul.lo+mul.hi+mad.lo.cc+madc.hi+mad.lo.cc+madc.hi.cc+madc.hi+mad.lo.cc+"
       "addc",
       multiplyAddWide},
      {"add.cc+addc.cc+addc.cc+addc",
       [](Op op, In in) {
         return pickWord(op, join(in[0], in[1]) + join(in[2], in[3]));
       }},
      {"sub.cc+subc.cc+subc.cc+subc",
       [](Op op, In in) {
         return pickWord(op, join(in[0], in[1]) - join(in[2], in[3]));
       }},
  };
}

const StringMap<Meaning> &emulator::getTable() {
  static const StringMap<Meaning> table = [] {
    StringMap<Meaning> table;
    for (const Row &row : getRows())
      for (StringRef key : split(row.keys, ' '))
        table[key] = row.meaning;
    return table;
  }();
  return table;
}
