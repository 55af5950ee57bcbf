//===- Jobs.cpp - Many groups, each compiled once -------------------------===//
//
// Each further thread has a context of its own, so nothing is locked, and the
// caller's context need not allow threads. Groups go there as bytecode, and
// diagnostics come back as text.
//
// A code whose compilation said anything is neither shared nor kept: the words
// would name another group's stages.
//
//===----------------------------------------------------------------------===//

#include "Jobs.h"

#include "Cache.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Parser/Parser.h"
#include "selvage/Graph/Group.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

using namespace mlir;
using namespace selvage;

/// As the main thread has, since passes recurse over nests.
constexpr unsigned kStackBytes = 8 << 20;

namespace {
/// A diagnostic, apart from any context.
struct Message {
  DiagnosticSeverity severity;
  /// The place and the words of the message itself, and then of each note.
  std::vector<std::pair<std::string, std::string>> parts;
};

/// The jobs that one code serves.
struct Task {
  SmallVector<Job *> jobs;
  std::string identity, key, bytecode;
  std::shared_ptr<const GroupCode> code = nullptr;
  std::vector<Message> messages = {};

  Job &getFirst() const { return *jobs.front(); }
  bool isShareable() const {
    return messages.empty() && !llvm::is_contained(code->checks, -1);
  }
};
} // namespace

static func::FuncOp getFunction(const Job &job) {
  return *ModuleOp(job.module).getOps<func::FuncOp>().begin();
}

/// All that decides the code, within one build of the compiler.
static std::string identify(const Job &job) {
  const GroupOptions &options = job.options;
  const CompileOptions &compile = options.compile;
  HostCpu cpu = getHostCpu(compile);
  std::string text = llvm::formatv(
      "{0} {1} {2} {3} {4} {5} {6}\n", compile.arch, cpu.name, cpu.features,
      static_cast<int>(compile.processor), compile.fastMath,
      static_cast<int>(options.schedule), options.hoistsConstants);
  // Checks with one message share a status.
  llvm::StringMap<size_t> numbers;
  for (const std::string &check : job.failures)
    text += std::to_string(
                numbers.try_emplace(check, numbers.size()).first->second) +
            " ";
  return hashText(text + graph::getFingerprint(job.module));
}

static std::string makeKey(const Task &task) {
  const Job &job = task.getFirst();
  const CompileOptions &compile = job.options.compile;
  std::string text = llvm::formatv(
      "{0} {1} {2} {3} {4}\n{5}", task.identity,
      static_cast<int>(job.options.product), static_cast<int>(compile.proof),
      compile.optimizeHost, getFunction(job).getName(), getBuildIdentity());
  // The emulator reports a fault at its line.
  llvm::raw_string_ostream os(text);
  if (llvm::is_contained({Product::Kernels, Product::Emulation},
                         job.options.product))
    job.module->walk([&](Operation *op) { os << op->getLoc(); });
  return hashText(text);
}

static void compileIn(ModuleOp module, Task &task, const Cache &cache) {
  ScopedDiagnosticHandler record(module.getContext(), [&](Diagnostic &said) {
    Message &message = task.messages.emplace_back(said.getSeverity());
    message.parts.emplace_back(llvm::to_string(said.getLocation()), said.str());
    for (const Diagnostic &note : said.getNotes())
      message.parts.emplace_back(llvm::to_string(note.getLocation()),
                                 note.str());
  });
  FailureOr<GroupCode> code =
      compileGroup(module, task.getFirst().options,
                   "selvage." + task.identity.substr(0, 32));
  if (failed(code))
    return;
  task.code = std::make_shared<GroupCode>(std::move(*code));
  if (task.isShareable())
    cache.store(task.key, *task.code);
}

static void replay(const Message &message, MLIRContext *context) {
  auto getPlace = [&](StringRef text) -> Location {
    auto place =
        dyn_cast_if_present<LocationAttr>(parseAttribute(text, context));
    return place ? place : UnknownLoc::get(context);
  };
  Diagnostic diagnostic(getPlace(message.parts.front().first),
                        message.severity);
  diagnostic << StringRef(message.parts.front().second);
  for (const auto &[place, text] : llvm::drop_begin(message.parts))
    diagnostic.attachNote(getPlace(place)) << StringRef(text);
  context->getDiagEngine().emit(std::move(diagnostic));
}

/// No task is begun after one has failed, so all before that one are done.
static void compileAll(ArrayRef<Task *> tasks, const Cache &cache) {
  if (tasks.empty())
    return;
  // Beside a function's shell, one group is too little work for a new context.
  size_t threads =
      tasks.front()->getFirst().options.compile.configure
          ? 1
          : std::min<size_t>(
                llvm::hardware_concurrency().compute_thread_count(),
                tasks.size() - 1);
  for (Task *task : threads > 1 ? tasks : ArrayRef<Task *>()) {
    llvm::raw_string_ostream os(task->bytecode);
    (void)writeBytecodeToFile(task->getFirst().module, os);
  }
  std::atomic<size_t> next = 0;
  auto work = [&](function_ref<void(Task &)> compile) {
    for (size_t own = 0; (own = next++) < tasks.size();) {
      compile(*tasks[own]);
      if (!tasks[own]->code)
        next = tasks.size();
    }
  };
  std::vector<llvm::thread> helpers;
  while (helpers.size() + 1 < threads)
    helpers.emplace_back(std::optional(kStackBytes), [&] {
      DialectRegistry registry;
      registerDialects(registry);
      MLIRContext context(registry, MLIRContext::Threading::DISABLED);
      context.printOpOnDiagnostic(false);
      context.loadDialect<arith::ArithDialect, loop::LoopDialect>();
      work([&](Task &task) {
        compileIn(*parseSourceString<ModuleOp>(
                      task.bytecode, ParserConfig(&context, /*verify=*/false)),
                  task, cache);
      });
    });
  work([&](Task &task) { compileIn(task.getFirst().module, task, cache); });
  for (llvm::thread &helper : helpers)
    helper.join();
  cache.prune();
}

static void runTasks(MutableArrayRef<Task> tasks, const Cache &cache,
                     bool needsNames) {
  SmallVector<Task *> missing;
  for (Task &task : tasks) {
    func::FuncOp function = getFunction(task.getFirst());
    if (needsNames &&
        task.getFirst().options.compile.processor == Processor::Gpu)
      (void)SymbolTable(task.getFirst().module)
          .rename(function, (function.getName() + "_" +
                             StringRef(task.identity).take_front(10))
                                .str());
    task.key = makeKey(task);
    if (std::optional<GroupCode> kept = cache.load(task.key))
      task.code = std::make_shared<GroupCode>(std::move(*kept));
    else
      missing.push_back(&task);
  }
  compileAll(missing, cache);
}

LogicalResult selvage::runJobs(MutableArrayRef<Job> jobs) {
  if (jobs.empty())
    return success();
  MLIRContext *context = jobs.front().module.getContext();
  const CompileOptions &options = jobs.front().options.compile;
  Cache cache(options.configure ? "" : options.cacheFolder);
  std::vector<Task> tasks;
  llvm::StringMap<size_t> numbers;
  for (Job &job : jobs) {
    job.failures = describeChecks(job.module);
    auto [entry, isNew] = numbers.try_emplace(identify(job), tasks.size());
    if (isNew)
      tasks.emplace_back().identity = entry->getKey();
    tasks[entry->second].jobs.push_back(&job);
  }
  // The kernels of a function's only group have just that function's name.
  bool needsNames = llvm::count_if(tasks, [](const Task &task) {
                      const GroupOptions &own = task.getFirst().options;
                      return own.compile.processor == Processor::Gpu &&
                             own.schedule != GroupOptions::Schedule::Applied;
                    }) > 1;
  runTasks(tasks, cache, needsNames);

  std::vector<Task> others;
  for (Task &task : tasks) {
    if (!task.code || task.isShareable())
      continue;
    for (Job *job : llvm::drop_begin(task.jobs)) {
      others.emplace_back().jobs = {job};
      others.back().identity =
          hashText(task.identity + std::to_string(job - jobs.begin()));
    }
    task.jobs.truncate(1);
  }
  runTasks(others, cache, /*needsNames=*/true);
  llvm::append_range(tasks, others);
  llvm::sort(tasks, [](const Task &a, const Task &b) {
    return a.jobs.front() < b.jobs.front();
  });

  for (const Task &task : tasks) {
    for (const Message &message : task.messages)
      replay(message, context);
    if (!task.code)
      return failure();
    for (Job *job : task.jobs) {
      job->code = task.code;
      std::vector<std::string> checks = std::exchange(job->failures, {});
      for (auto [check, message] :
           llvm::zip_equal(task.code->checks, task.code->messages))
        job->failures.push_back(check < 0 ? message : checks[check]);
    }
  }
  return success();
}
