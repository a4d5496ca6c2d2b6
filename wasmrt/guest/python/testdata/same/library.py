import base64, csv, dataclasses, datetime, decimal, doctest, hashlib, io, json, logging, math, statistics, time, unittest, uuid
import xml.etree.ElementTree as tree
from unittest import mock


@dataclasses.dataclass(order=True)
class Mark:
    """A mark.

    >>> Mark(2) < Mark(3)
    True
    """

    value: int


class Marks(unittest.TestCase):
    def test_wrong(self):
        with mock.patch("builtins.input", return_value="4"):
            self.assertEqual(Mark(int(input())), Mark(5))


decimal.getcontext().prec = 50
print(decimal.Decimal(2).sqrt(), statistics.stdev([1, 2, 9]), math.sin(1), math.log(10), math.exp(2.5), 2**0.3, math.comb(90, 9))
print([hashlib.new(name, b"a").hexdigest()[:12] for name in ("md5", "sha1", "sha256", "sha512", "sha3_256", "blake2b")])
print(json.dumps({"я": [1.5, None]}), base64.b64encode(b"ab"), list(csv.reader(['a,"b,c"'])), uuid.uuid4().version)
print(tree.fromstring("<a><b x='1'/></a>")[0].attrib, "中".encode("gbk"), "\N{SNOWMAN}", time.process_time() < 60)
moment = datetime.datetime.strptime("2038-03-04 05:06", "%Y-%m-%d %H:%M")
print(moment.timestamp(), moment.strftime("%A %b %d %j %I%p %-d %e %c %x"), datetime.datetime.fromtimestamp(2**33))
print(doctest.testmod())
result = unittest.TestResult()
unittest.defaultTestLoader.loadTestsFromTestCase(Marks).run(result)
print(result.failures[0][1])
logging.warning("logged")
help(divmod)
help(Marks.test_wrong)
exit(3)
