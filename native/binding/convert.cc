#include "binding/convert.h"

#include <new>
#include <system_error>

#include "io/read_error.h"
#include "runtime/input_error.h"

namespace lexitail::binding {

Napi::Error toError(Napi::Env env, const std::exception_ptr& exception) {
  const auto createCodedError = [&](const char* code, const char* message) {
    Napi::Error error = Napi::Error::New(env, message);
    error.Set("lexitailCode", code);
    return error;
  };
  try {
    std::rethrow_exception(exception);
  } catch (const Napi::Error& error) {
    return error;
  } catch (const InputError& error) {
    return createCodedError(error.code, error.what());
  } catch (const ReadError& error) {
    Napi::Error converted = Napi::Error::New(env, error.kind);
    converted.Set("readError", toObject(env, "kind", error.kind, "detail", error.detail, "input", error.input,
                                        "record", error.record));
    return converted;
  } catch (const std::bad_alloc&) {
    return createCodedError("TOO_LARGE",
                            "there is not enough memory for this input; use fewer threads or less input");
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::resource_unavailable_try_again) return Napi::Error::New(env, error.what());
    return createCodedError("TOO_LARGE",
                            "cannot start a thread; raise the limit on processes (ulimit -u) or on memory");
  } catch (const std::exception& error) {
    return Napi::Error::New(env, error.what());
  }
}

}  // namespace lexitail::binding
