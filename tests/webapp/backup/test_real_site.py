from tests.support import gates
from tests.support.essays import class_texts, zipped
from tests.support.remote_api import RemoteCaller, token_for
from tests.support.site import Site


def test_a_backup_of_a_working_site_opens_whole_in_an_empty_data_folder(start_site, tmp_path):
    site = start_site(**gates.ENVIRONMENT)
    old, download = RemoteCaller(site, token_for(site)), {"class.zip": zipped(class_texts())}
    first = old.new_check(download)
    old.finished(first)
    pair = old("GET", f"/assignments/{first}/pairs")["items"][0]
    path = f"/pairs/{pair['a']['id']}/{pair['b']['id']}"
    old("POST", f"{path}/decision", {"version": 0, "decision": "referred", "note": "See me."})
    with gates.held(site, "comparing", lambda: old.new_check(download)):
        still_packed = old.new_check(download)  # the only worker is held
        made = site.manage("backup", tmp_path)
    assert made.returncode == 0, made.stderr
    [backup] = tmp_path.glob("*")
    assert "is not empty" in site.manage("restore", backup).stderr

    with Site(tmp_path / "new", PLAGCHECK_URL=site.url) as restored:
        assert "17 files" in restored.manage("restore", backup).stdout
        new = RemoteCaller(restored.start(), old.token)
        assert (restored.data_dir / "secret_key").read_text() == (site.data_dir / "secret_key").read_text()
        assert new("GET", path) == old("GET", path)
        for pk in range(first, still_packed + 1):
            assert new.finished(pk)["report"]["flagged_count"] == 4
            work = new("GET", f"/assignments/{pk}/submissions")["items"]
            originals = {s["name"]: new.request("GET", f"/files/{s['files'][0]['id']}").text for s in work}
            assert originals == class_texts()
        assert "Workers alive on this machine: 1" in restored.manage("worker_health").stdout
        restored.stop()
        assert "No worker" in restored.manage("worker_health").stderr
