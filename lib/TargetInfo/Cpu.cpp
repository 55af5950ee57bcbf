//===- Cpu.cpp - The CPU that host code is compiled for -------------------===//
//
// Code is built for the baseline plus a list of features, and never for a CPU
// model as a whole, so that the launcher can test all that it may use.
//
//===----------------------------------------------------------------------===//

#include "selvage/TargetInfo/Cpu.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace llvm;
using namespace selvage;

static Expected<StringMap<bool>> getFeatures(StringRef name) {
  if (name == "native")
    return sys::getHostCPUFeatures();
  if (!Triple(sys::getProcessTriple()).isX86_64() ||
      X86::parseArchX86(name, /*Only64Bit=*/true) == X86::CK_None)
    return createStringError("unknown processor '" + name +
                             "': expected native, or on x86-64 a name that "
                             "`clang -march` takes, such as x86-64-v3");
  SmallVector<StringRef> list;
  X86::getFeaturesForCPU(name, list);
  StringMap<bool> features;
  for (StringRef feature : list)
    features[feature] = true;
  return features;
}

Expected<HostCpu> selvage::findHostCpu(StringRef name) {
  HostCpu cpu;
  cpu.hasFma = Triple(sys::getProcessTriple()).isAArch64();
  if (name.empty())
    return cpu;
  Expected<StringMap<bool>> has = getFeatures(name);
  if (!has)
    return has.takeError();
  cpu.name = name == "native" ? sys::getHostCPUName() : name;

  std::initializer_list<StringRef> testable = {
#define SELVAGE_CPU_FEATURE(feature) feature,
#include "selvage/Runtime/CpuFeatures.def"
  };
  ListSeparator comma(",");
  for (auto [bit, feature] : enumerate(testable)) {
    if (!has->lookup(feature))
      continue;
    cpu.features += (StringRef(comma) + "+" + feature).str();
    cpu.featureBits |= int64_t{1} << bit;
  }
  cpu.hasFma |= has->lookup("fma") || has->lookup("fma4");
  cpu.followsRuns = StringRef(cpu.name).starts_with("znver");
  if (has->lookup("avx"))
    cpu.maskedBytes = 4;
  if (has->lookup("avx2"))
    cpu.vectorBytes = 32;
  if (has->lookup("avx512bw")) {
    cpu.vectorBytes = 64;
    cpu.vectorRegisters = 32;
    cpu.maskedBytes = 1;
  }
  return cpu;
}

HostCpu selvage::getHostCpu(StringRef name) {
  return expectedToOptional(findHostCpu(name)).value_or(HostCpu());
}
