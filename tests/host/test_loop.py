import signal
import threading
import time

from companion.host.loop import Loop


def test_a_signal_stops_the_loop_though_its_handler_outlasts_the_wait_for_a_job():
    loop, jobs = Loop(scripted=False, time_is_over=lambda: False), []

    def stop_slowly(*_):  # as on a busy machine
        time.sleep(0.3)
        loop.stop()

    interruption = threading.Timer(
        0.02, signal.pthread_kill, [threading.get_ident(), signal.SIGUSR1]
    )
    rescue = threading.Timer(20, loop.post, [lambda: None])
    earlier = signal.signal(signal.SIGUSR1, stop_slowly)
    try:
        rescue.start()
        interruption.start()
        loop.run_until(lambda: False, lambda: False, jobs.append)
    finally:
        rescue.cancel()
        signal.signal(signal.SIGUSR1, earlier)
    assert loop.stopped
    assert not jobs
