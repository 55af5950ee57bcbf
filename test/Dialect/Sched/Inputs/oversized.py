"""Prints a function with schedules that each go past a limit, for each_schedule.py."""

print("""func.func @f(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<?x?xf32>
  return %b : tensor<?x?xf32>
}""")


def schedule(name, *lines):
    head = ['%b = sched.stage "B"', "%l0, %j = sched.loops %b"]
    print(f"sched.schedule @refused_{name} for @f {{", *head, *lines, sep="\n  ")
    print("}")


def each(count, *lines):
    return [line.format(n=n, next=n + 1, twice=2**n) for n in range(count) for line in lines]


schedule("factor", f"%o, %i = sched.split %j by {2**63 - 1}")
schedule("product", "%o, %m, %i = sched.split %j by 65536, 65536")
schedule("steps", *each(3, "%l{next}, %i{n} = sched.split %l{n} by 1048576"))
schedule("lanes", "%o, %i = sched.split %j by 1000000000", "sched.vectorize %i")
schedule("copies", "%o, %i = sched.split %j by 1000000000", "sched.unroll %i")
schedule("virtual", "%o, %i = sched.split %j by 1000000000", "sched.bind %i to vthread")
schedule("nested", "%o, %m, %i = sched.split %j by 100, 100", "sched.unroll %m", "sched.unroll %i")
schedule("depth", *each(200, "%l{next}, %i{n} = sched.split %l{n} by 1"))
schedule("digits", *each(30, "%i{n}, %l{next} = sched.split %l{n} into 2"))
schedule(
    "terms",
    *each(
        100,
        "%o{n}, %i{n} = sched.split %l{n} by 3",
        "sched.reorder %i{n}, %o{n}",
        "%l{next} = sched.fuse %i{n}, %o{n}",
    ),
)
schedule("length", *each(2000, "sched.reorder %l0, %j"))
schedule("pieces", "%p:18 = sched.partition %j at " + ", ".join(each(17, "{next}")))
schedule("paths", *each(40, "sched.when (%j >= {twice}) {{}}"))
