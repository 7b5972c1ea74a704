// The shipped cores as one translation unit, which `samebits matrix` compiles for each configuration.

// Each build has the one vector path that its flags allow, so that it needs no Highway library.
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLE_PCLMUL_AES

// NOLINTBEGIN(bugprone-suspicious-include)
#include "lockstep/batch.cpp"
#include "lockstep/declaration.cpp"
#include "q31/batch.cpp"
#include "q31/declaration.cpp"
// NOLINTEND(bugprone-suspicious-include)
