// ThreadSanitizer 16 does not see std::timed_mutex lock through pthread_mutex_clocklock, and so
// takes all that it guards for races. Its builds get this, which makes a call that it does see.

#include <pthread.h>

#include <ctime>

extern "C" int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock,
                                       const timespec* deadline) noexcept {
  constexpr long kSecond = 1'000'000'000;
  const auto nanoseconds = [](const timespec& time) {
    return time.tv_sec * kSecond + time.tv_nsec;
  };
  timespec now{};
  timespec real{};
  clock_gettime(clock, &now);
  clock_gettime(CLOCK_REALTIME, &real);
  const long end = nanoseconds(real) + nanoseconds(*deadline) - nanoseconds(now);
  const timespec real_deadline{end / kSecond, end % kSecond};
  return pthread_mutex_timedlock(mutex, &real_deadline);
}
