import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.jute.BinaryInputArchive;
import org.apache.jute.Record;
import org.apache.zookeeper.ZooDefs.OpCode;
import org.apache.zookeeper.server.persistence.FileTxnLog.FileTxnIterator;
import org.apache.zookeeper.txn.CloseSessionTxn;
import org.apache.zookeeper.txn.CreateTxn;
import org.apache.zookeeper.txn.DeleteTxn;
import org.apache.zookeeper.txn.MultiTxn;
import org.apache.zookeeper.txn.SetACLTxn;
import org.apache.zookeeper.txn.SetDataTxn;
import org.apache.zookeeper.txn.Txn;
import org.apache.zookeeper.txn.TxnHeader;

/** `NodeLog FOLDER PATH` prints a line for each transaction that changed the znode. It reads no snapshot. */
public class NodeLog {
  public static void main(String[] args) throws IOException {
    try (FileTxnIterator log = new FileTxnIterator(new File(args[0], "version-2"), 0)) {
      do {
        TxnHeader header = log.getHeader();
        if (changes(log.getTxn(), args[1])) {
          System.out.printf("0x%x %d 0x%x %d%n", header.getZxid(), header.getTime(), header.getClientId(), header.getType());
        }
      } while (log.next());
    }
  }

  private static boolean changes(Record body, String path) throws IOException {
    if (body instanceof SetDataTxn setData) return setData.getPath().equals(path);
    if (body instanceof CreateTxn create) return create.getPath().equals(path);
    if (body instanceof DeleteTxn delete) return delete.getPath().equals(path);
    if (body instanceof SetACLTxn setAcl) return setAcl.getPath().equals(path);
    if (body instanceof CloseSessionTxn close) return close.getPaths2Delete().contains(path);
    return body instanceof MultiTxn multi && changes(multi.getTxns(), path);
  }

  private static boolean changes(List<Txn> parts, String path) throws IOException {
    boolean isChanged = false;
    for (Txn part : parts) {
      if (part.getType() == OpCode.error) return false;
      if (part.getType() == OpCode.check) continue;
      // Every other part begins with its path.
      isChanged |= BinaryInputArchive.getArchive(new ByteArrayInputStream(part.getData())).readString("path").equals(path);
    }
    return isChanged;
  }
}
