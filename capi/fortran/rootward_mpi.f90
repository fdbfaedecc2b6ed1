! Problems split across the ranks of an MPI communicator, as in rootward/mpi.h. Compile this file
! with your MPI's compiler, after rootward.f90. With mpi_f08, pass comm%MPI_VAL.
module rootward_mpi
  use, intrinsic :: iso_c_binding
  use mpi
  use rootward
  implicit none
  private

  public :: rw_mpi_create_roots, rw_mpi_create_least_squares

contains

  ! m and n are this rank's.
  integer function rw_mpi_create_roots(m, n, split, comm, problem) result(status)
    integer, intent(in) :: m, n, split, comm
    type(rw_problem), intent(out) :: problem
    status = create(rw_problem_create_distributed_roots, m, n, split, comm, problem)
  end function

  integer function rw_mpi_create_least_squares(m, n, split, comm, problem) result(status)
    integer, intent(in) :: m, n, split, comm
    type(rw_problem), intent(out) :: problem
    status = create(rw_problem_create_distributed_least_squares, m, n, split, comm, problem)
  end function

  integer function create(creator, m, n, split, comm, problem) result(status)
    procedure(rw_problem_create_distributed_roots) :: creator
    integer, intent(in) :: m, n, split, comm
    type(rw_problem), intent(out) :: problem
    integer :: rank, ranks, error
    rank = 0
    ranks = 0
    if (comm /= MPI_COMM_NULL) then
      call MPI_Comm_rank(comm, rank, error)
      call MPI_Comm_size(comm, ranks, error)
    end if
    status = creator(m, n, split, rank, ranks, all_reduce, &
        transfer(int(comm, c_intptr_t), c_null_ptr), problem)
  end function

  ! The context is the communicator's handle itself.
  function all_reduce(count, values, operation, context) bind(c, name='') result(code)
    integer(c_int64_t), value :: count
    real(c_double), intent(inout) :: values(*)
    integer(c_int32_t), value :: operation
    type(c_ptr), value :: context
    integer(c_int32_t) :: code
    integer(c_int64_t), parameter :: most = huge(0)
    integer(c_int64_t) :: first, last
    integer :: error
    error = MPI_SUCCESS
    do first = 1, count, most
      last = min(count, first + most - 1)
      call MPI_Allreduce(MPI_IN_PLACE, values(first:last), int(last - first + 1), &
          MPI_DOUBLE_PRECISION, merge(MPI_SUM, MPI_MAX, operation == ROOTWARD_REDUCE_SUM), &
          int(transfer(context, 0_c_intptr_t)), error)
      if (error /= MPI_SUCCESS) exit
    end do
    code = int(error, c_int32_t)
  end function
end module
