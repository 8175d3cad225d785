"""The browser's driver shares this process with the index, and must not bring it down."""

import asyncio
import gc
import shutil
import weakref

from tests.support.serving import sample_service


def test_an_index_whose_folder_is_gone_is_not_collected_on_the_drivers_stack(browser, tmp_path):
    services = [sample_service(tmp_path / "home")]
    shard = weakref.ref(services[0].generation().store)
    shutil.rmtree(tmp_path / "home")

    def make_it_garbage():
        services.clear()
        return [[] for _ in range(1_000_000)]  # enough for a full collection

    asyncio.get_running_loop().call_soon(make_it_garbage)
    browser.new_context().close()
    assert (services, shard() is None) == ([], False)
    gc.collect()
    assert shard() is None
