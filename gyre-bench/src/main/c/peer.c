// The benchmarks on libuv. Each but the server prints one figure, as its Java counterpart does.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uv.h>

enum { ROUNDS = 3, CHUNK = 64 * 1024, STATS_IN_FLIGHT = 64, STRIDE = 7919 };

static uv_loop_t *loop;
static long count, left;
static char chunk[CHUNK], scratch[CHUNK];

static double nanos(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

static void check(int status) {
  if (status < 0) {
    fprintf(stderr, "%s\n", uv_strerror(status));
    exit(1);
  }
}

static void on_timer(uv_timer_t *timer) { left--; }

static uv_timer_t *new_timers(void) {
  uv_timer_t *timers = calloc(count, sizeof *timers);
  for (long i = 0; i < count; i++) uv_timer_init(loop, &timers[i]);
  return timers;
}

static double fire_timers(void) {
  uv_timer_t *timers = new_timers();
  double start = nanos(CLOCK_PROCESS_CPUTIME_ID);
  uv_update_time(loop);
  for (long i = 0; i < count; i++) uv_timer_start(&timers[i], on_timer, 1 + i * STRIDE % 1000, 0);
  uv_run(loop, UV_RUN_DEFAULT);
  return (nanos(CLOCK_PROCESS_CPUTIME_ID) - start) / count;
}

static double restart_timers(void) {
  uv_timer_t *timers = new_timers();
  for (long i = 0; i < count; i++) uv_timer_start(&timers[i], on_timer, 3600000, 0);
  double start = nanos(CLOCK_MONOTONIC);
  for (long i = 0; i < ROUNDS * count; i++) uv_timer_start(&timers[i * STRIDE % count], on_timer, 3600000, 0);
  return (nanos(CLOCK_MONOTONIC) - start) / (ROUNDS * count);
}

static void on_idle(uv_idle_t *idle) {}

static void on_check(uv_check_t *handle) {
  if (--left == 0) uv_stop(loop);
}

// Without a descriptor to watch, libuv would skip the poll that Node always makes.
static double turn(void) {
  static uv_idle_t idle;
  static uv_check_t check_handle;
  static uv_async_t wake;
  uv_async_init(loop, &wake, NULL);
  uv_idle_init(loop, &idle);
  uv_idle_start(&idle, on_idle);
  uv_check_init(loop, &check_handle);
  uv_check_start(&check_handle, on_check);
  double start = nanos(CLOCK_MONOTONIC);
  uv_run(loop, UV_RUN_DEFAULT);
  return (nanos(CLOCK_MONOTONIC) - start) / count;
}

static void on_stat(uv_fs_t *request) {
  check(request->result);
  uv_fs_req_cleanup(request);
  if (left-- > STATS_IN_FLIGHT) uv_fs_stat(loop, request, "/etc/passwd", on_stat);
}

static double stat_files(void) {
  static uv_fs_t requests[STATS_IN_FLIGHT];
  double start = nanos(CLOCK_PROCESS_CPUTIME_ID);
  for (int i = 0; i < STATS_IN_FLIGHT; i++) uv_fs_stat(loop, &requests[i], "/etc/passwd", on_stat);
  uv_run(loop, UV_RUN_DEFAULT);
  return (nanos(CLOCK_PROCESS_CPUTIME_ID) - start) / count;
}

static uv_read_cb on_read;

static void lend(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) { *buffer = uv_buf_init(scratch, CHUNK); }

static void release(uv_handle_t *handle) { free(handle); }

static void on_connection(uv_stream_t *server, int status) {
  uv_tcp_t *socket = malloc(sizeof *socket);
  uv_tcp_init(loop, socket);
  check(uv_accept(server, (uv_stream_t *)socket));
  uv_tcp_nodelay(socket, 1);
  uv_read_start((uv_stream_t *)socket, lend, on_read);
}

static struct sockaddr_in listen_on_loopback(uv_read_cb reader) {
  static uv_tcp_t server;
  struct sockaddr_in address;
  int size = sizeof address;
  on_read = reader;
  uv_ip4_addr("127.0.0.1", 0, &address);
  uv_tcp_init(loop, &server);
  check(uv_tcp_bind(&server, (struct sockaddr *)&address, 0));
  check(uv_listen((uv_stream_t *)&server, 4096, on_connection));
  uv_tcp_getsockname(&server, (struct sockaddr *)&address, &size);
  return address;
}

static void reply(uv_stream_t *socket, ssize_t size, const uv_buf_t *request) {
  static char text[] = "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello";
  uv_buf_t buffer = uv_buf_init(text, sizeof text - 1);
  if (size < 0 || (size > 0 && uv_try_write(socket, &buffer, 1) < 0)) uv_close((uv_handle_t *)socket, release);
}

static long unread_bytes;

static void sink(uv_stream_t *socket, ssize_t size, const uv_buf_t *data) {
  check(size);
  if ((unread_bytes -= size) == 0) uv_stop(loop);
}

static void send_chunk(uv_write_t *request, int status) {
  uv_buf_t buffer = uv_buf_init(chunk, CHUNK);
  check(status);
  if (left-- > 0) uv_write(request, request->data, &buffer, 1, send_chunk);
}

static void on_connect(uv_connect_t *connect, int status) {
  static uv_write_t request;
  request.data = connect->handle;
  send_chunk(&request, status);
}

static double transfer(void) {
  static uv_tcp_t client;
  static uv_connect_t connect;
  struct sockaddr_in address = listen_on_loopback(sink);
  unread_bytes = count * CHUNK;
  uv_tcp_init(loop, &client);
  double start = nanos(CLOCK_MONOTONIC);
  uv_tcp_connect(&connect, &client, (struct sockaddr *)&address, on_connect);
  uv_run(loop, UV_RUN_DEFAULT);
  return (nanos(CLOCK_MONOTONIC) - start) / count;
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    double (*run)(void);
  } benchmarks[] = {{"timers", fire_timers}, {"restart", restart_timers}, {"turn", turn}, {"stat", stat_files}, {"transfer", transfer}};

  loop = uv_default_loop();
  if (argc == 2 && strcmp(argv[1], "serve") == 0) {
    printf("%d\n", ntohs(listen_on_loopback(reply).sin_port));
    fflush(stdout);
    return uv_run(loop, UV_RUN_DEFAULT);
  }
  for (size_t i = 0; argc == 3 && i < sizeof benchmarks / sizeof *benchmarks; i++) {
    if (strcmp(argv[1], benchmarks[i].name) == 0) {
      left = count = atol(argv[2]);
      printf("%f\n", benchmarks[i].run());
      return 0;
    }
  }
  fprintf(stderr, "usage: peer serve | peer timers|restart|turn|stat|transfer COUNT\n");
  return 2;
}
