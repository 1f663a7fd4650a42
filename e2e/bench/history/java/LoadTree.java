import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.zookeeper.server.DataTree;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;

/** `LoadTree FOLDER PATH` loads the tree as a server does. It prints the znode's data and the number of znodes. */
public class LoadTree {
  public static void main(String[] args) throws Exception {
    File folder = new File(args[0]);
    DataTree tree = new DataTree();
    tree.addDigestWatcher(zxid -> {
      throw new IllegalStateException("The digest differs at 0x" + Long.toHexString(zxid));
    });
    new FileTxnSnapLog(folder, folder).restore(tree, new ConcurrentHashMap<>(), (header, body, digest) -> {});
    System.out.println(new String(tree.getNode(args[1]).getData(), UTF_8));
    // The tree holds its root under two names.
    System.out.println(tree.getNodeCount() - 1);
  }
}
