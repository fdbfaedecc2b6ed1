#include <rootward/multilevel.h>

#include "problem/hierarchy.h"
#include "shell.h"

using namespace rootward;
using namespace rootward::capi;

struct rw_transfer {
  std::shared_ptr<const Transfer> transfer;
};

namespace {

template <class Make>
rw_status create(const char* function, rw_transfer** out, Make make) {
  return guarded(function, [&] {
    rw_transfer*& handle = cleared(out);
    handle = new rw_transfer{std::make_shared<const Transfer>(make())};
  });
}

}  // namespace

rw_status rw_transfer_create_sparse(int64_t rows, int64_t columns, int64_t count,
                                    const int64_t* row_indices, const int64_t* column_indices,
                                    const double* values, int32_t first_index, rw_transfer** out) {
  return create(__func__, out, [&] {
    if (count < 1) {
      fail(Status::kInvalidArgument, "count = %" PRId64 "; a transfer needs an entry", count);
    }
    return make_sparse_transfer(rows, columns, view(non_null(row_indices, "row_indices"), count),
                                view(non_null(column_indices, "column_indices"), count),
                                view(non_null(values, "values"), count), first_index);
  });
}

rw_status rw_transfer_create_callbacks(int64_t rows, int64_t columns, rw_transfer_fn apply,
                                       rw_transfer_fn apply_transposed, void* context,
                                       rw_transfer** out) {
  return create(__func__, out, [&] {
    return make_callback_transfer(rows, columns, non_null(apply, "apply"), apply_transposed,
                                  context);
  });
}

rw_status rw_transfer_create_grid(int64_t axes, const int64_t* fine_sizes,
                                  const int64_t* coarse_sizes, int32_t points, int32_t layout,
                                  rw_transfer** out) {
  return create(__func__, out, [&] {
    if (axes < 1 || axes > 4) {
      fail(Status::kInvalidArgument, "the grid has %" PRId64 " axes; it must have 1 to 4", axes);
    }
    const auto slowest_first = [&](const int64_t* sizes) {
      std::vector<Index> ordered(sizes, sizes + axes);
      if (!is_row_major(layout)) std::ranges::reverse(ordered);
      return ordered;
    };
    return make_grid_transfer(slowest_first(non_null(fine_sizes, "fine_sizes")),
                              slowest_first(non_null(coarse_sizes, "coarse_sizes")), points);
  });
}

rw_status rw_transfer_apply(const rw_transfer* transfer, int32_t transposed, int64_t v_length,
                            const double* v, int64_t product_length, double* product) {
  return guarded(__func__, [&] {
    const Transfer& map = *non_null(transfer, "transfer")->transfer;
    const bool is_plain = transposed == 0;
    if (!is_plain && !map.has_transpose()) {
      fail(Status::kInvalidArgument, "the transfer was made without apply_transposed");
    }
    const ConstVector input = checked_array("v", v, v_length, is_plain ? map.columns : map.rows);
    const Vector output =
        checked_array("product", product, product_length, is_plain ? map.rows : map.columns);
    const std::int32_t code = map.multiply(is_plain ? Op::kPlain : Op::kTranspose, input, output);
    if (code != 0) {
      fail(code == 1 ? Status::kEvaluationFailed : Status::kStopped,
           "the transfer callback returned %d", code);
    }
  });
}

void rw_transfer_destroy(rw_transfer* transfer) { delete transfer; }

rw_status rw_problem_add_level(rw_problem* problem, rw_problem* coarse,
                               const rw_transfer* prolongation, const rw_transfer* restriction) {
  return guarded(__func__, [&] {
    add_level(
        editable_callbacks(problem, kMinimization),
        {non_null(coarse, "coarse")->problem, non_null(prolongation, "prolongation")->transfer,
         restriction != nullptr ? restriction->transfer : nullptr});
    coarse->is_frozen = true;
  });
}
