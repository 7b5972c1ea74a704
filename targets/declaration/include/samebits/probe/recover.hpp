// Goes on after a call that crashes, where the platform allows it.
#pragma once

#include <cstdlib>
#ifndef __wasi__
#include <csignal>
#endif
#if defined(__unix__) || defined(__APPLE__)
#include <setjmp.h>
#endif

namespace samebits::probe {

#if defined(__unix__) || defined(__APPLE__)

inline sigjmp_buf* recovery_point = nullptr;

inline void catch_crashes() {
  struct sigaction action = {};
  action.sa_flags = SA_NODEFER;  // The jump leaves the signal mask as it is.
  action.sa_handler = [](int signal) {
    if (recovery_point != nullptr) siglongjmp(*recovery_point, 1);
    std::_Exit(128 + signal);
  };
  for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

/// Whether `call` returns.
template <class Call>
bool returns(const Call& call) {
  sigjmp_buf point;
  if (sigsetjmp(point, 0) != 0) {
    recovery_point = nullptr;
    return false;
  }
  recovery_point = &point;
  call();
  recovery_point = nullptr;
  return true;
}

#else

/// A crash ends the probe at once, where Windows would wait for a debugger.
inline void catch_crashes() {
#ifndef __wasi__
  for (const int signal : {SIGABRT, SIGFPE, SIGILL, SIGSEGV})
    std::signal(signal, [](int caught) { std::_Exit(128 + caught); });
#endif
}

template <class Call>
bool returns(const Call& call) {
  call();
  return true;
}

#endif

}  // namespace samebits::probe
