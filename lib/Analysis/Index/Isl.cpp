//===- Isl.cpp - The solver of last resort --------------------------------===//

#include "LinearSystem.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"

#include <isl/constraint.h>
#include <isl/ctx.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

using namespace selvage;

/// Operations, not time, so that a result does not depend on the machine.
constexpr unsigned long kMaxOperations = 30'000;
/// Larger ones grow into long integers, on which one operation takes long.
constexpr int64_t kMaxCoefficient = int64_t{1} << 24;

static isl_basic_set *
buildSet(isl_ctx *context, llvm::ArrayRef<const Row *> rows, size_t unknowns) {
  isl_basic_set *set =
      isl_basic_set_universe(isl_space_set_alloc(context, 0, unknowns));
  for (const Row &row : llvm::make_pointee_range(rows)) {
    isl_local_space *space = isl_basic_set_get_local_space(set);
    isl_constraint *constraint = row.isEquality
                                     ? isl_constraint_alloc_equality(space)
                                     : isl_constraint_alloc_inequality(space);
    for (auto [position, coefficient] : row.entries)
      constraint = isl_constraint_set_coefficient_val(
          constraint, isl_dim_set, static_cast<int>(position),
          isl_val_int_from_si(context, coefficient));
    constraint = isl_constraint_set_constant_val(
        constraint, isl_val_int_from_si(context, row.constant));
    set = isl_basic_set_add_constraint(set, constraint);
  }
  return set;
}

Solution selvage::solveWithIsl(llvm::ArrayRef<const Row *> rows,
                               size_t unknowns) {
  for (const Row *row : rows)
    for (const Entry &entry : row->entries)
      if (std::abs(entry.coefficient) > kMaxCoefficient)
        return {};
  isl_ctx *context = isl_ctx_alloc();
  isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE);
  isl_ctx_set_max_operations(context, kMaxOperations);
  isl_point *point =
      isl_basic_set_sample_point(buildSet(context, rows, unknowns));
  llvm::scope_exit release([&] {
    isl_point_free(point);
    isl_ctx_free(context);
  });
  if (isl_ctx_last_error(context) != isl_error_none)
    return {};
  if (isl_point_is_void(point) == isl_bool_true)
    return {Solution::Kind::None, {}};

  Solution solution{Solution::Kind::Found, {}};
  for (int position = 0; position < static_cast<int>(unknowns); ++position) {
    isl_val *value = isl_point_get_coordinate_val(point, isl_dim_set, position);
    solution.point.push_back(isl_val_get_num_si(value));
    isl_val_free(value);
  }
  // A value that does not fit is an error too.
  return isl_ctx_last_error(context) == isl_error_none ? solution : Solution();
}
