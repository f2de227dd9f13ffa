// A job system such as an engine has, and the two functions that lend it to scree.
#pragma once

#include <scree/threads.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

class JobSystem {
  public:
    explicit JobSystem(uint32_t worker_count) {
        for (uint32_t i = 0; i < worker_count; i++) workers.emplace_back([this] { serve(); });
    }

    ~JobSystem() {
        std::unique_lock lock(mutex);
        closing = true;
        lock.unlock();
        queued.notify_all();
        for (std::thread &worker : workers) worker.join();
    }

    scree_executor executor() {
        return {[](void *self, scree_job_fn *run, void *context, uint32_t count) {
                    return static_cast<JobSystem *>(self)->start(run, context, count);
                },
                [](void *self, void *batch) { static_cast<JobSystem *>(self)->finish(batch); }, this,
                uint32_t(workers.size() + 1)};
    }

    uint64_t jobs_run = 0;

  private:
    struct Job {
        scree_job_fn *run;
        void *context;
        uint32_t index;
    };

    // No two batches that are open at once share a context, so that names the batch.
    void *start(scree_job_fn *run, void *context, uint32_t count) {
        const std::lock_guard lock(mutex);
        for (uint32_t i = 0; i < count; i++) jobs.push_back({run, context, i});
        queued.notify_all();
        return context;
    }

    // By now the work is all taken, so a job that has not begun is dropped.
    void finish(void *batch) {
        std::unique_lock lock(mutex);
        jobs.erase(
            std::remove_if(jobs.begin(), jobs.end(), [=](const Job &job) { return job.context == batch; }),
            jobs.end());
        ended.wait(lock, [&] { return std::count(running.begin(), running.end(), batch) == 0; });
    }

    void serve() {
        std::unique_lock lock(mutex);
        while (queued.wait(lock, [&] { return closing || !jobs.empty(); }), !closing) {
            const Job job = jobs.front();
            jobs.pop_front();
            running.push_back(job.context);
            lock.unlock();
            job.run(job.context, job.index);
            lock.lock();
            running.erase(std::find(running.begin(), running.end(), job.context));
            jobs_run++;
            ended.notify_all();
        }
    }

    std::mutex mutex;
    std::condition_variable queued, ended;
    std::deque<Job> jobs;
    std::vector<void *> running;
    bool closing = false;
    std::vector<std::thread> workers;
};
