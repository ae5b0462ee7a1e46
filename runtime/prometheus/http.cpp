#include "vigil/prometheus/http.h"

#include <curl/curl.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace vigil::prometheus {
namespace {

using trace::Messenger;

constexpr std::size_t kMostMebibytes = 64;
constexpr Millis kMostToConnect = 10'000;
constexpr int kMillisBetweenCalls = 25;

/// It stays loaded, since its TLS library has work to do at exit.
void* load_library(const Messenger& messenger) {
  for (const char* name : {"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"}) {
    if (void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL)) return library;
  }
  messenger.fail(Messenger::kNoLine,
                 "--prometheus needs libcurl, which cannot be loaded; on Debian, install libcurl4");
}

struct Curl {
  const Messenger& messenger;
  void* library = load_library(messenger);

  void* find(const char* name) const {
    if (void* function = dlsym(library, name)) return function;
    messenger.fail(Messenger::kNoLine, "--prometheus needs libcurl 7.66 or later");
  }

  // NOLINTBEGIN(bugprone-macro-parentheses)
#define VIGIL_CURL(name) \
  decltype(&curl_##name) name = reinterpret_cast<decltype(name)>(find("curl_" #name))
  // NOLINTEND(bugprone-macro-parentheses)
  VIGIL_CURL(easy_init);
  VIGIL_CURL(easy_cleanup);
  VIGIL_CURL(easy_setopt);
  VIGIL_CURL(easy_getinfo);
  VIGIL_CURL(easy_strerror);
  VIGIL_CURL(multi_init);
  VIGIL_CURL(multi_cleanup);
  VIGIL_CURL(multi_add_handle);
  VIGIL_CURL(multi_remove_handle);
  VIGIL_CURL(multi_perform);
  VIGIL_CURL(multi_poll);
  VIGIL_CURL(multi_info_read);
  VIGIL_CURL(slist_append);
  VIGIL_CURL(slist_free_all);
#undef VIGIL_CURL
};

/// It is given the bytes once they are unpacked, so the bound holds for those.
std::size_t append(char* bytes, std::size_t /*one*/, std::size_t size, void* target) {
  std::string& body = *static_cast<std::string*>(target);
  if (body.size() + size > kMostMebibytes << 20) return 0;
  body.append(bytes, size);
  return size;
}

template <class T>
using Owned = std::unique_ptr<T, std::function<void(T*)>>;

}  // namespace

class Http::Connection {
 public:
  Connection(const std::string& url, const Settings& settings, const Messenger& messenger)
      : curl_{messenger},
        easy_(curl_.easy_init(), curl_.easy_cleanup),
        multi_(curl_.multi_init(), curl_.multi_cleanup),
        timeout_(settings.timeout) {
    if (!easy_ || !multi_) messenger.fail(Messenger::kNoLine, "libcurl cannot be started");
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_USERAGENT, "vigil");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_ACCEPT_ENCODING, "");
    set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(std::min(timeout_, kMostToConnect)));
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(std::min<Millis>(timeout_, INT32_MAX)));
    set(CURLOPT_ERRORBUFFER, error_.data());
    set(CURLOPT_WRITEFUNCTION, &append);
    if (!settings.ca_file.empty()) set(CURLOPT_CAINFO, settings.ca_file.c_str());
    if (!settings.certificate_file.empty()) set(CURLOPT_SSLCERT, settings.certificate_file.c_str());
    if (!settings.key_file.empty()) set(CURLOPT_SSLKEY, settings.key_file.c_str());
    // Else OpenSSL would ask at the terminal for the password of a key.
    set(CURLOPT_KEYPASSWD, "");
  }

  Response post(const std::string& form, const Credentials& credentials,
                const std::function<void()>& meanwhile) {
    const Owned<curl_slist> headers(curl_.slist_append(nullptr, "Accept: application/json"),
                                    curl_.slist_free_all);
    if (!credentials.scheme.empty()) {
      const std::string header = "Authorization: " + credentials.scheme + ' ' + credentials.text;
      curl_.slist_append(headers.get(), header.c_str());
    }
    Response response;
    set(CURLOPT_HTTPHEADER, headers.get());
    set(CURLOPT_POSTFIELDS, form.c_str());
    set(CURLOPT_WRITEDATA, &response.body);
    if (const CURLcode code = transfer(meanwhile); code != CURLE_OK) throw fault_for(code);
    curl_.easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &response.status);
    const char* redirect = nullptr;
    curl_.easy_getinfo(easy_.get(), CURLINFO_REDIRECT_URL, &redirect);
    if (redirect != nullptr) response.redirect = redirect;
    return response;
  }

 private:
  template <class T>
  void set(CURLoption option, T value) {
    if (const CURLcode code = curl_.easy_setopt(easy_.get(), option, value); code != CURLE_OK) {
      curl_.messenger.fail(Messenger::kNoLine,
                           fmt::format("libcurl refuses a setting: {}", curl_.easy_strerror(code)));
    }
  }

  CURLcode transfer(const std::function<void()>& meanwhile) {
    error_[0] = '\0';
    CURLM* const multi = multi_.get();
    if (curl_.multi_add_handle(multi, easy_.get()) != CURLM_OK) return CURLE_FAILED_INIT;
    const Owned<CURL> added(easy_.get(),
                            [&](CURL* easy) { curl_.multi_remove_handle(multi, easy); });
    for (int count = 0; curl_.multi_perform(multi, &count) == CURLM_OK;) {
      if (const CURLMsg* done = curl_.multi_info_read(multi, &count)) return done->data.result;
      meanwhile();
      if (curl_.multi_poll(multi, nullptr, 0, kMillisBetweenCalls, nullptr) != CURLM_OK) break;
    }
    return CURLE_FAILED_INIT;
  }

  [[nodiscard]] Fault fault_for(CURLcode code) const {
    const std::string detail = error_[0] != '\0' ? error_.data() : curl_.easy_strerror(code);
    const auto passing = [=](std::string message) {
      return Fault{Fault::Kind::Passing, std::move(message), code};
    };
    switch (code) {
      case CURLE_WRITE_ERROR:
        return {Fault::Kind::TooLarge, fmt::format("the reply is over {} MiB", kMostMebibytes),
                code};
      case CURLE_URL_MALFORMAT: return {Fault::Kind::Fatal, "the URL is malformed", code};
      case CURLE_PEER_FAILED_VERIFICATION:
        return passing("the server's certificate is not trusted (" + detail +
                       "); VIGIL_PROMETHEUS_CA_FILE names a private authority");
      case CURLE_COULDNT_RESOLVE_HOST:
      case CURLE_COULDNT_CONNECT: return passing("cannot reach the server (" + detail + ")");
      case CURLE_OPERATION_TIMEDOUT:
        return passing(fmt::format("the server is too slow ({}); VIGIL_PROMETHEUS_TIMEOUT is {}",
                                   detail, length_of(timeout_)));
      default: return passing("the request failed (" + detail + ")");
    }
  }

  Curl curl_;
  std::array<char, CURL_ERROR_SIZE> error_{};
  Owned<CURL> easy_;
  Owned<CURLM> multi_;
  Millis timeout_;
};

Http::Http(const std::string& url, const Settings& settings, const Messenger& messenger)
    : connection_(std::make_unique<Connection>(url, settings, messenger)) {}

Http::~Http() = default;

Response Http::post(const std::string& form, const Credentials& credentials,
                    const std::function<void()>& meanwhile) {
  return connection_->post(form, credentials, meanwhile);
}

std::string form_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    encoded +=
        byte < 128 && std::isalnum(byte) != 0 ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace vigil::prometheus
