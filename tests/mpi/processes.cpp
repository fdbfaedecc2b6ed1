// Ranks as the first processes of MPI_COMM_WORLD.
#include <gtest/gtest.h>
#include <rootward/mpi.h>

#include "team.h"

namespace parallel {

void on_ranks(int ranks, const std::function<void(const Team&)>& body) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  ASSERT_LE(ranks, size);
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, rank < ranks ? 0 : MPI_UNDEFINED, rank, &comm);
  if (comm == MPI_COMM_NULL) return;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  body({rank, ranks, rw_mpi_reduce, reinterpret_cast<void*>(intptr_t{MPI_Comm_c2f(comm)})});
  MPI_Comm_free(&comm);
}

TEST(Header, RefusesTheNullCommunicator) {
  rw_problem* problem = nullptr;
  EXPECT_EQ(rw_mpi_create_roots(1, 1, ROOTWARD_SPLIT_BOTH, MPI_COMM_NULL, &problem),
            ROOTWARD_INVALID_ARGUMENT);
}

}  // namespace parallel

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  testing::InitGoogleTest(&count, arguments);
  const int failed = RUN_ALL_TESTS();
  MPI_Finalize();
  return failed;
}
