C     A time stepper for von Mises plasticity with saturating hardening.
C     Every step solves a return mapping at each of 100,000 points: six
C     deviatoric stresses (Mandel components) and a plastic multiplier.
C     Each thread has one solver, and its own copy of COMMON /POINT/.
      PROGRAM STEPS
      USE ROOTWARD
      IMPLICIT NONE
      INTEGER NPOINT, NSTEP
      PARAMETER (NPOINT = 100000, NSTEP = 3)
      DOUBLE PRECISION S(6, NPOINT), ALPHA(NPOINT), WORST
      SAVE S, ALPHA
      TYPE(RW_SOLVER) SOLVER
      INTEGER ISTEP, I, INFO, NSOLVE
      EXTERNAL FCN, JAC
C
      S = 0
      ALPHA = 0
      WORST = 0
      NSOLVE = 0
C$OMP PARALLEL PRIVATE(SOLVER, INFO, ISTEP)
C$OMP&  REDUCTION(MAX: WORST) REDUCTION(+: NSOLVE)
      INFO = RW_CREATE_ROOTS(SOLVER, 7, 7, RW_SUBROUTINES(FCN, JAC))
      IF (INFO .NE. 0) CALL FAIL
      DO 20 ISTEP = 1, NSTEP
C$OMP DO
         DO 10 I = 1, NPOINT
            CALL UPDATE(SOLVER, I, ISTEP, S(1, I), ALPHA(I), WORST,
     &                  NSOLVE)
   10    CONTINUE
   20 CONTINUE
      CALL RW_SOLVER_DESTROY(SOLVER)
C$OMP END PARALLEL
      WRITE (*, '(I7, A, ES8.1)') NSOLVE,
     &   ' return mappings; worst relative error', WORST
      IF (NSOLVE .LT. NPOINT .OR. WORST .GT. 1D-11) ERROR STOP
      END

C     Applies one increment of strain to point I.
      SUBROUTINE UPDATE(SOLVER, I, ISTEP, S, ALPHA, WORST, NSOLVE)
      USE ROOTWARD
      IMPLICIT NONE
      TYPE(RW_SOLVER) SOLVER
      INTEGER I, ISTEP, NSOLVE, K, INFO
      DOUBLE PRECISION S(6), ALPHA, WORST, X(7), RADIUS
      DOUBLE PRECISION G, Y0, Q, B, TRIAL(6), ALPHA0
      COMMON /STEEL/ G, Y0, Q, B
      COMMON /POINT/ TRIAL, ALPHA0
C$OMP THREADPRIVATE(/POINT/)
C
      DO 10 K = 1, 6
         TRIAL(K) = S(K) + 2 * G * 1D-3 * SIN(DBLE(I * K + ISTEP))
   10 CONTINUE
      ALPHA0 = ALPHA
      S = TRIAL
      IF (NORM2(TRIAL) .LE. RADIUS(ALPHA)) RETURN
C
      X(1:6) = TRIAL
      X(7) = 0
      INFO = RW_SOLVER_START(SOLVER, 7, X)
      IF (INFO .EQ. 0) INFO = RW_SOLVER_SOLVE(SOLVER)
      IF (INFO .EQ. 0) INFO = RW_SOLVER_GET_X(SOLVER, 7, X)
      IF (INFO .NE. 0) CALL FAIL
      S = X(1:6)
      ALPHA = ALPHA + X(7)
      NSOLVE = NSOLVE + 1
C     The exact return is radial, and ends on the yield surface.
      WORST = MAX(WORST,
     &   NORM2(S / RADIUS(ALPHA) - TRIAL / NORM2(TRIAL)))
      END

      DOUBLE PRECISION FUNCTION RADIUS(ALPHA)
      IMPLICIT NONE
      DOUBLE PRECISION ALPHA, G, Y0, Q, B
      COMMON /STEEL/ G, Y0, Q, B
      RADIUS = Y0 + Q * (1 - EXP(-B * ALPHA))
      END

      SUBROUTINE FCN(M, N, X, F, IFLAG)
      IMPLICIT NONE
      INTEGER M, N, IFLAG
      DOUBLE PRECISION X(N), F(M), R, RADIUS
      DOUBLE PRECISION G, Y0, Q, B, TRIAL(6), ALPHA0
      COMMON /STEEL/ G, Y0, Q, B
      COMMON /POINT/ TRIAL, ALPHA0
C$OMP THREADPRIVATE(/POINT/)
      R = NORM2(X(1:6))
      F(1:6) = X(1:6) * (1 + 2 * G * X(7) / R) - TRIAL
      F(7) = R - RADIUS(ALPHA0 + X(7))
      END

      SUBROUTINE JAC(M, N, X, FJAC, IFLAG)
      IMPLICIT NONE
      INTEGER M, N, IFLAG, K
      DOUBLE PRECISION X(N), FJAC(M, N), R, C, U(6)
      DOUBLE PRECISION G, Y0, Q, B, TRIAL(6), ALPHA0
      COMMON /STEEL/ G, Y0, Q, B
      COMMON /POINT/ TRIAL, ALPHA0
C$OMP THREADPRIVATE(/POINT/)
      R = NORM2(X(1:6))
      U = X(1:6) / R
      C = 2 * G * X(7) / R
      DO 10 K = 1, 6
         FJAC(1:6, K) = -C * U * U(K)
         FJAC(K, K) = FJAC(K, K) + 1 + C
   10 CONTINUE
      FJAC(1:6, 7) = 2 * G * U
      FJAC(7, 1:6) = U
      FJAC(7, 7) = -Q * B * EXP(-B * (ALPHA0 + X(7)))
      END

      SUBROUTINE FAIL
      USE ROOTWARD
      WRITE (*, *) RW_LAST_ERROR()
      ERROR STOP
      END

C     Shear modulus, yield radius, and the hardening's size and rate.
      BLOCK DATA
      DOUBLE PRECISION G, Y0, Q, B
      COMMON /STEEL/ G, Y0, Q, B
      DATA G, Y0, Q, B /8D10, 2D8, 1.5D8, 2D2/
      END
