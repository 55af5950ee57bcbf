//===- Jobs.cpp - Many groups, each compiled once -------------------------===//
//
// Code whose compilation gave a diagnostic is neither shared nor cached: the
// message would name another group's stages.
//
//===----------------------------------------------------------------------===//

#include "Jobs.h"

#include "Cache.h"
#include "Workers.h"

#include "selvage/Graph/Group.h"

using namespace mlir;
using namespace selvage;

namespace {
/// Equal jobs, which are compiled once.
struct Task {
  SmallVector<Job *> jobs;
  std::string identity, key;
  /// Empty until it has compiled.
  std::vector<std::shared_ptr<const GroupCode>> parts = {};
  std::vector<Message> messages = {};

  Job &getFirst() const { return *jobs.front(); }
  void setParts(std::vector<GroupCode> codes) {
    for (GroupCode &code : codes)
      parts.push_back(std::make_shared<GroupCode>(std::move(code)));
  }
  bool isShareable() const {
    return messages.empty() && llvm::none_of(parts, [](const auto &code) {
             return llvm::is_contained(code->checks, -1);
           });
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
  HostCpu cpu = getHostCpu(compile.cpu);
  std::string text = llvm::formatv(
      "{0} {1} {2} {3} {4} {5} {6} {7} {8}\n", compile.arch, cpu.name,
      cpu.features, static_cast<int>(compile.processor), compile.fastMath,
      static_cast<int>(options.schedule), options.hoistsConstants,
      compile.usesWarpGroups, compile.atomics);
  // Checks with one message share a status.
  llvm::StringMap<size_t> numbers;
  for (const std::string &check : describeChecks(job.module))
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

static void compileAll(ArrayRef<Task *> tasks, const Cache &cache) {
  if (tasks.empty())
    return;
  // One task is usually the function's shell, which is too little work to pay
  // for a thread and its MLIR context.
  size_t threads = tasks.front()->getFirst().options.compile.configure
                       ? 1
                       : tasks.size() - 1;
  auto compile = [&](size_t number, ModuleOp module) -> LogicalResult {
    Task &task = *tasks[number];
    FailureOr<std::vector<GroupCode>> codes =
        compileGroup(module, task.getFirst().options,
                     "selvage." + task.identity.substr(0, 32));
    if (succeeded(codes))
      task.setParts(std::move(*codes));
    return codes;
  };
  auto modules = llvm::map_to_vector(
      tasks, [](Task *task) { return task->getFirst().module; });
  for (auto [task, messages] :
       llvm::zip_equal(tasks, runWorkers(modules, threads, compile))) {
    task->messages = std::move(messages);
    if (!task->parts.empty() && task->isShareable())
      cache.store(task->key, task->parts);
  }
  cache.prune();
}

static void runTasks(MutableArrayRef<Task> tasks, const Cache &cache,
                     bool needsNames) {
  SmallVector<Task *> missing;
  for (Task &task : tasks) {
    func::FuncOp function = getFunction(task.getFirst());
    // Only pass instrumentation needs to tell the CPU's groups apart.
    const CompileOptions &compile = task.getFirst().options.compile;
    if (compile.processor == Processor::Gpu
            ? needsNames || task.getFirst().isVariant
            : bool(compile.configure))
      (void)SymbolTable(task.getFirst().module)
          .rename(function, (function.getName() + "_" +
                             StringRef(task.identity).take_front(10))
                                .str());
    task.key = makeKey(task);
    task.setParts(cache.load(task.key));
    if (task.parts.empty())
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
  std::vector<std::vector<std::string>> checks;
  for (Job &job : jobs) {
    checks.push_back(describeChecks(job.module));
    auto [entry, isNew] = numbers.try_emplace(identify(job), tasks.size());
    if (isNew)
      tasks.emplace_back().identity = entry->getKey();
    tasks[entry->second].jobs.push_back(&job);
  }
  // The kernels of a function's only group have just that function's name.
  bool needsNames = llvm::count_if(tasks, [](const Task &task) {
                      const GroupOptions &own = task.getFirst().options;
                      return own.compile.processor == Processor::Gpu &&
                             !task.getFirst().isVariant &&
                             own.schedule != GroupOptions::Schedule::Applied;
                    }) > 1;
  runTasks(tasks, cache, needsNames);

  std::vector<Task> others;
  for (Task &task : tasks) {
    if (task.parts.empty() || task.isShareable())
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

  std::vector<Message> said;
  for (const Task &task : tasks) {
    for (const Message &message : task.messages)
      if (!llvm::is_contained(said, message))
        said.emplace_back(message).emit(context);
    if (task.parts.empty())
      return failure();
    for (Job *job : task.jobs) {
      for (const auto &code : task.parts) {
        Job::Part &part = job->parts.emplace_back(code);
        for (auto [check, message] :
             llvm::zip_equal(code->checks, code->messages))
          part.failures.push_back(
              check < 0 ? message : checks[job - jobs.begin()][check]);
      }
    }
  }
  return success();
}
