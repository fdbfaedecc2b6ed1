! Modules may have the names that the library gives to its callbacks.
module jacobian
  use rootward
end module

module residual
  use rootward
end module

module solve
  use rootward
end module

module objective
  use rootward
end module

module monitor
  use rootward
end module

module a
  use rootward
end module

program names_test
  use jacobian
  use residual
  use solve
  use objective
  use monitor
  use a
  use checks, only: ok
  implicit none
  type(rw_problem) :: problem
  call ok(rw_problem_create_roots(1, 1, problem), 'a problem')
  call ok(rw_problem_set_jacobian(problem, layout=ROOTWARD_COL_MAJOR), 'no Jacobian')
  call rw_problem_destroy(problem)
end program
