import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.ZooKeeper;

/**
 * `Find HOSTS ROOT TEXT` prints the nodes whose name or data contains the text, by multi-reads on ZooKeeper's own
 * client. Like `zoodeck find`, it reads each node's data, and lists only those whose stat shows children.
 */
public class Find {
  private static final int BATCH = 500;
  private static final int IN_FLIGHT = 4;

  private record Reply(Code code, List<Op> ops, List<OpResult> results) {}

  private final Deque<Op> backlog = new ArrayDeque<>();
  private final BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
  private final PrintWriter out = new PrintWriter(System.out, false, UTF_8);
  private final ZooKeeper zk;
  private final String text;

  private Find(ZooKeeper zk, String text) {
    this.zk = zk;
    this.text = text;
  }

  public static void main(String[] args) throws Exception {
    new Find(new ZooKeeper(args[0], 15_000, event -> {}), args[2]).walk(args[1]);
    // The session is left to expire, since the client sleeps for 100 ms in closing, which is no part of the work.
    System.exit(0);
  }

  private void walk(String root) throws InterruptedException, KeeperException {
    backlog.push(Op.getData(root));
    for (int inFlight = 0; inFlight > 0 || !backlog.isEmpty(); inFlight--) {
      for (; inFlight < IN_FLIGHT && !backlog.isEmpty(); inFlight++) sendBatch();
      Reply reply = replies.take();
      if (reply.code != Code.OK) throw KeeperException.create(reply.code);
      for (int index = 0; index < reply.ops.size(); index++) {
        visit(reply.ops.get(index).getPath(), reply.results.get(index));
      }
    }
    out.flush();
  }

  private void sendBatch() {
    List<Op> ops = new ArrayList<>(BATCH);
    while (ops.size() < BATCH && !backlog.isEmpty()) ops.add(backlog.pop());
    zk.multi(ops, (code, path, context, results) -> replies.add(new Reply(Code.get(code), ops, results)), null);
  }

  private void visit(String path, OpResult result) {
    if (result instanceof OpResult.GetChildrenResult listing) {
      for (String name : listing.getChildren()) backlog.push(Op.getData(path + "/" + name));
    } else if (result instanceof OpResult.GetDataResult node) {
      String name = path.substring(path.lastIndexOf('/') + 1);
      if (name.contains(text) || new String(node.getData(), UTF_8).contains(text)) out.println(path);
      if (node.getStat().getNumChildren() > 0) backlog.push(Op.getChildren(path));
    }
  }
}
