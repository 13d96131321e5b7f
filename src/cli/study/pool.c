#include "cli/study/pool.h"

#include <pthread.h>
#include <sched.h>

enum {
    WINDOW = 1024 /* how far the threads may get ahead of a slow job */
};

typedef struct {
    Arena *arena;
    Batch *batch;
    pthread_mutex_t lock; /* of all that follows, and of deliveries */
    pthread_cond_t has_moved;
    size_t taken, delivered, end;
    Job *done[WINDOW];
    bool is_exhausted;
} Pool;

/* Memory that runs out must unwind within the thread that asked for it. */
static Job *attempt_job(const Pool *pool, size_t index)
{
    Arena *arena = arena_new_root();
    if (!arena)
        return NULL;
    jmp_buf landing;
    arena_set_landing(arena, &landing);
    if (setjmp(landing) != 0) {
        arena_free(arena);
        return NULL;
    }
    Job *job = arena_alloc(arena, 1, pool->batch->job_size);
    *job = (Job){index, arena};
    pool->batch->work(pool->batch, job);
    arena_set_landing(arena, NULL);
    return job;
}

static bool attempt_delivery(Pool *pool, const Job *job)
{
    jmp_buf landing;
    arena_set_landing(pool->arena, &landing);
    arena_set_landing(job->arena, &landing);
    if (setjmp(landing) == 0)
        return pool->batch->deliver(pool->batch, job);
    pool->is_exhausted = true;
    return false;
}

static void deliver_ready(Pool *pool)
{
    while (pool->delivered < pool->end && pool->done[pool->delivered % WINDOW]) {
        Job **job = &pool->done[pool->delivered++ % WINDOW];
        if (!attempt_delivery(pool, *job))
            pool->end = 0;
        arena_free((*job)->arena);
        *job = NULL;
    }
    pthread_cond_broadcast(&pool->has_moved);
}

static void *serve(void *argument)
{
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (pool->taken < pool->end) {
        if (pool->taken - pool->delivered == WINDOW) {
            pthread_cond_wait(&pool->has_moved, &pool->lock);
            continue;
        }
        size_t index = pool->taken++;
        pthread_mutex_unlock(&pool->lock);
        Job *job = attempt_job(pool, index);
        pthread_mutex_lock(&pool->lock);
        pool->done[index % WINDOW] = job;
        if (!job) {
            pool->is_exhausted = true;
            pool->end = 0;
        }
        deliver_ready(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* A batch system says by the affinity which cores are ours. */
static size_t count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

void pool_run(Arena *arena, Batch *batch, size_t first, size_t end, size_t threads)
{
    Pool pool = {arena, batch,     PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, first,
                 first, .end = end};
    size_t wanted = threads ? threads : count_cores();
    jmp_buf *landing = arena_set_landing(arena, NULL);
    pthread_attr_t roomy; /* a run may translate a new structure, and the default may be small */
    pthread_attr_init(&roomy);
    pthread_attr_setstacksize(&roomy, (size_t)LIMIT_STACK_MEGABYTES << 20);
    pthread_t others[WINDOW];
    size_t started = 0;
    while (started + 1 < wanted && started + 1 < end - first && started < COUNT_OF(others) &&
           pthread_create(&others[started], &roomy, serve, &pool) == 0)
        started++;
    pthread_attr_destroy(&roomy);
    serve(&pool);
    while (started > 0)
        pthread_join(others[--started], NULL);

    for (size_t i = 0; i < WINDOW; i++)
        if (pool.done[i])
            arena_free(pool.done[i]->arena);
    arena_set_landing(arena, landing);
    if (pool.is_exhausted)
        arena_exhausted(arena);
}
