import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.locks.InterProcessMutex;

/** As ../node/lock.ts, with Curator's InterProcessMutex and a thread for each contender. */
class MutexContention implements Rounds.Workload {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Callable<Void>> contenders = new ArrayList<>();
  private final AtomicInteger holders = new AtomicInteger();
  private final int turns;

  MutexContention(CuratorFramework[] clients, int turns) {
    this.turns = turns;
    for (var client : clients) {
      var mutex = new InterProcessMutex(client, "/mutex");
      contenders.add(() -> contend(mutex));
    }
  }

  @Override
  public double[] round(int number) throws Exception {
    long start = System.nanoTime();
    for (var outcome : threads.invokeAll(contenders)) outcome.get();
    return new double[] {Rounds.millisecondsBetween(start, System.nanoTime())};
  }

  private Void contend(InterProcessMutex mutex) throws Exception {
    for (int turn = 0; turn < turns; turn++) {
      mutex.acquire();
      try {
        if (holders.incrementAndGet() > 1) throw new IllegalStateException("Two held the lock at once");
        Thread.yield();
        holders.decrementAndGet();
      } finally {
        mutex.release();
      }
    }
    return null;
  }
}
