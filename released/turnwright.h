/* Turnwright for C: the JSON protocol of `turnwright play --json`, in the caller's own process.
 *
 * It interprets games, so it starts no process or thread and compiles nothing at run time.
 * docs/protocol.md describes the requests and the replies. */
#ifndef TURNWRIGHT_H
#define TURNWRIGHT_H

#ifdef __cplusplus
extern "C" {
#endif

/* One fight at a time. Sessions are independent, and each may be used by one thread at a time. */
typedef struct turnwright_session turnwright_session;

/* The library's version, such as "0.1.0". The text lasts for ever. */
const char *turnwright_version(void);

/* Opens a session, which has no fight until it is sent a "start" or a "restore". */
turnwright_session *turnwright_open(void);

/* Sends one request, and gives the reply. Both are JSON objects in UTF-8.
 *
 * The reply is never null: a request that fails gets {"error": ...}, and changes nothing. The session owns the reply, which
 * lasts until the next call with that session. */
const char *turnwright_send(turnwright_session *session, const char *request);

/* Closes a session, and frees its last reply. A null session is ignored. */
void turnwright_close(turnwright_session *session);

#ifdef __cplusplus
}
#endif

#endif
